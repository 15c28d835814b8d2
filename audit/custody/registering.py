"""This subject's seals and jobs."""


def register() -> None:
    pass
