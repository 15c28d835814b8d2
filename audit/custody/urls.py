from django.urls import URLPattern

PAGES: list[URLPattern] = []

API: list[URLPattern] = []
