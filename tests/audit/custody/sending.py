from audit.custody.services import files
from audit.models import Breach


def things_sent_in(by):
    """A file with one entry, which has no witness."""
    file = files.take_in("sets.csv", b"time,set,event,staff,kind\n2026-03-14 08:00,A-1,receive,S-1,dice\n", by).file
    files.CheckFile(file.pk).prepare()
    breach = Breach.objects.get(set_id="A-1")
    return {"sent_file": file.pk, "sent_entry": breach.entry_id, "sent_set": "A-1", "sent_breach": breach.pk}
