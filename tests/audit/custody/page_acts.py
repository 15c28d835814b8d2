"""For the tests of access: custody's things, and a request to each of its pages that ought to succeed."""

from django.core.files.uploadedfile import SimpleUploadedFile

from audit.custody.services import holds
from audit.models import CustodyFile, FileProgress
from tests.audit.custody.keeping import START, as_file, take

WHY = {"reason": "Seen on video"}


def things_in_custody(cast):
    entry = take(cast["recorder"], "issue", "K-1", staff="D-17", witness="regulator")
    file = CustodyFile.objects.create(
        name="cage.csv", size=0, sent_by=cast["recorder"], read_with={}, row_count=0, first_time=START, last_time=START
    )
    FileProgress.objects.create(file=file, state="checked")
    return {
        "custody_step": entry.step_id,
        "custody_entry": entry.pk,
        "custody_file": file.pk,
        "breach": entry.breaches.get().pk,
    }


class CustodyPageActs:
    def custody_step(self):
        return {"sets": "K-2", "kind": "dice", "witness": "W-1"}

    def custody_countersign(self):
        """The witness is none of the cast, for a new password would sign their browser out."""
        witness = self.officers.approver
        witness.set_password("a long pass phrase")
        witness.save()
        self.things["custody_step"] = take(self.by, "receive", "K-3", witness=witness.username).step_id
        return {"password": "a long pass phrase"}

    def custody_answer(self):
        self.things["custody_step"] = take(self.officers.approver, "receive", "K-2", witness=self.by.username).step_id
        return {"answer": "confirm"}

    def custody_correct(self):
        return {"strike_out": "yes"} | WHY

    def custody_hold(self):
        self.query = f"?finding={self.things['finding']}"
        return {"set": "K-1"}

    def custody_release(self):
        holds.hold(["K-1"], self.by, "To be measured")
        return {"set": "K-1"} | WHY

    def custody_upload(self):
        return {"file": SimpleUploadedFile("cage.csv", as_file((0, "K-3", "receive")))}

    def custody_breaches_decide(self):
        return {"breach": self.things["breach"], "outcome": "confirmed"} | WHY
