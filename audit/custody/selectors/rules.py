from audit.core.casino import casino
from audit.jurisdictions.selectors.in_force import timeline
from games.custody.rules import Rules


def rules() -> Rules:
    """Each jurisdiction for its own time, in the casino's zone."""
    return Rules(timeline().at, casino().zone)
