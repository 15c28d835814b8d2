"""The process that reads and checks a log, with the ``games`` of its working folder. It prints the CPU seconds."""

import gc
import sys
import time
from pathlib import Path

sys.path.insert(0, "")

from games import check_session, load_rulebook, read_log

if __name__ == "__main__":
    data = Path(sys.argv[1]).read_bytes()
    rulebook = load_rulebook(sys.argv[2])
    gc.freeze()
    start = time.process_time()
    findings = [finding for session in read_log(data) for finding in check_session(session, rulebook).findings]
    print(time.process_time() - start)
    assert not findings
