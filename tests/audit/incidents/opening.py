from audit.incidents.selectors.prefilling import prefilled
from audit.incidents.services.opening import AlreadyOpenedError, open_incident


def open_from(by, source):
    """As if the filled-in form were sent unchanged. Gives the incident, and whether it is new."""
    facts = {"kind": "other"} | prefilled(source)
    try:
        return open_incident(by, source=source, **facts), True
    except AlreadyOpenedError as error:
        return error.incident, False
