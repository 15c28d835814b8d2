"""The patron's letters."""

from dataclasses import asdict

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from audit.core.api.access import caller
from audit.core.api.describing import FILE, body_of, list_of
from audit.core.api.fields import valid_form
from audit.core.downloads import download
from audit.core.once.answers import takes_turns
from audit.core.roles import Right
from audit.incidents.api.replaying import still_sees_incident
from audit.incidents.forms.letters import LetterForm
from audit.incidents.models import Letter
from audit.incidents.selectors.incidents import incident_of
from audit.incidents.selectors.letters import letters_of, suggestion_for
from audit.incidents.services.letters import Words, issue_letter


class LetterSerializer(serializers.ModelSerializer[Letter]):
    by = serializers.CharField(source="by.username")

    class Meta:
        model = Letter
        fields = ["number", "created", "by", "to", "text", "appeal", "signed", "interim", "sha256"]


class SuggestedLetter(serializers.Serializer[object]):
    number = serializers.IntegerField()
    to = serializers.CharField(allow_blank=True)
    text = serializers.CharField()
    appeal = serializers.CharField()
    signed = serializers.CharField()
    facts = serializers.CharField(help_text="Send it back unchanged. If the facts have changed since, that gives 409.")


class SuggestedLetterView(APIView):
    to_read = Right.REVIEW

    @extend_schema(responses=SuggestedLetter)
    def get(self, request: Request, pk: int) -> Response:
        """The words of the next letter, to edit and then send to `letters/`."""
        return Response(asdict(suggestion_for(incident_of(caller(request), pk))))


@takes_turns
class LettersView(APIView):
    to_read = Right.READ_FINDINGS
    to_write = Right.REVIEW
    may_replay = staticmethod(still_sees_incident)

    @extend_schema(operation_id="incidents_letters_list", responses=list_of(LetterSerializer))
    def get(self, request: Request, pk: int) -> Response:
        issued = letters_of(incident_of(caller(request), pk))
        return Response({"results": LetterSerializer(issued, many=True).data, "next": None})

    @extend_schema(request=body_of(LetterForm), responses={201: LetterSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Issues a letter, which meets `answer_patron`, and `tell_patron_of_right` if it tells of that right."""
        incident = incident_of(caller(request), pk)
        asked = valid_form(LetterForm, request).cleaned_data
        names_staff = asked.pop("names_staff")
        letter = issue_letter(incident, caller(request), Words(**asked), names_staff=names_staff)
        return Response(LetterSerializer(letter).data, status.HTTP_201_CREATED)


class LetterPdfView(APIView):
    to_read = Right.READ_FINDINGS

    @extend_schema(responses=FILE)
    def get(self, request: Request, pk: int, number: int) -> FileResponse:
        """Byte for byte as it was issued."""
        letter = get_object_or_404(incident_of(caller(request), pk).letters, number=number)
        return download(letter.pdf, letter.file_name, "application/pdf")
