from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from audit.api.access import caller
from audit.roles import Right
from audit.services.uploads import bytes_of, receive_log
from games import InputError, Problem


class UploadSerializer(serializers.Serializer[None]):
    file = serializers.FileField(
        allow_empty_file=True, error_messages={"required": "Send the log as the multipart field named file."}
    )
    date_order = serializers.ChoiceField(("dmy", "mdy"), default="")
    decimal_mark = serializers.ChoiceField((".", ","), default="")
    confidential = serializers.BooleanField(default=False)


class LogsView(APIView):
    to_write = Right.SEND_PLAY
    parser_classes = [MultiPartParser]

    def post(self, request: Request) -> Response:
        upload = UploadSerializer(data=request.data)
        if not upload.is_valid():
            raise InputError([Problem(None, field, " ".join(faults)) for field, faults in upload.errors.items()])
        file = upload.validated_data.pop("file")
        receipt = receive_log(bytes_of(file), file.name, caller(request), **upload.validated_data)
        log = {"log": receipt.log.pk, "sha256": receipt.log.sha256}
        if not receipt.log.accepted:
            problems = [{"file": receipt.log.name, **problem} for problem in receipt.log.problems]
            return Response({**log, "problems": problems}, status.HTTP_400_BAD_REQUEST)
        code = status.HTTP_200_OK if receipt.seen_before else status.HTTP_202_ACCEPTED
        return Response({**log, "sessions": receipt.sessions}, code)
