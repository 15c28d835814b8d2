from django.urls import URLPattern

from audit.custody.api import routes

PAGES: list[URLPattern] = []

API = routes.API
