"""Custody logs that come as files."""

from django.db.models import QuerySet
from django.http import FileResponse
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.settings import api_settings

from audit.core.api.access import caller
from audit.core.api.describing import FILE, body_of, fields_of
from audit.core.api.fields import valid_form
from audit.core.downloads import download
from audit.core.fields import ReasonForm
from audit.core.once.answers import takes_turns
from audit.core.roles import Right
from audit.custody.api.serializers import CustodyFileSerializer
from audit.custody.forms import UploadForm
from audit.custody.models import CustodyFile
from audit.custody.selectors import log
from audit.custody.services import files
from audit.intake.services.uploads import bytes_of
from games.problems import InputError, Problem, refusal

_UPLOAD = inline_serializer("CustodyUpload", fields_of(UploadForm))


class FileViewSet(viewsets.ReadOnlyModelViewSet[CustodyFile]):
    to_read = Right.READ_CUSTODY
    to_write = Right.KEEP_CUSTODY
    serializer_class = CustodyFileSerializer
    parser_classes = [MultiPartParser]

    def get_queryset(self) -> QuerySet[CustodyFile]:
        return log.files()

    @extend_schema(request=_UPLOAD, responses={200: CustodyFileSerializer, 202: CustodyFileSerializer})
    @takes_turns
    def create(self, request: Request) -> Response:
        """202 once it is read and kept; 200 if these bytes came before. 400 with `problems`, and nothing is kept."""
        form = UploadForm(request.POST, request.FILES)
        if not form.is_valid():
            raise InputError([Problem(None, field, " ".join(map(str, said))) for field, said in form.errors.items()])
        if len(request.FILES.getlist("file")) > 1:
            raise refusal("Send one custody log at a time.", column="file")
        options = dict(form.cleaned_data)
        sent = options.pop("file")
        taken = files.take_in(sent.name, bytes_of(sent), caller(request), **options)
        code = status.HTTP_202_ACCEPTED if taken.is_new else status.HTTP_200_OK
        return Response(CustodyFileSerializer(log.files().get(pk=taken.file.pk)).data, code)

    @extend_schema(request=body_of(ReasonForm), responses={202: CustodyFileSerializer})
    @action(
        ["post"],
        detail=True,
        url_path="strike-out",
        parser_classes=api_settings.DEFAULT_PARSER_CLASSES,
        to_write=Right.OVERSEE,
    )
    def strike_out(self, request: Request, pk: str) -> Response:
        """All that it added, as corrections. It is done when `status` is `checked` again."""
        files.strike_out(self.get_object(), caller(request), **valid_form(ReasonForm, request).cleaned_data)
        return Response(CustodyFileSerializer(self.get_object()).data, status.HTTP_202_ACCEPTED)

    @extend_schema(responses=FILE)
    @action(["get"], detail=True)
    def original(self, request: Request, pk: str) -> FileResponse:
        """Its bytes as they came."""
        file = self.get_object()
        return download(file.content, file.name)
