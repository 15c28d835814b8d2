import json

from axe_playwright_python.sync_playwright import Axe

# Every rule is run. Describing what passed, and handing it over object by object, would take most of the time.
CHECK = """async () => {
    const found = await axe.run({preload: false, resultTypes: ["violations"]});
    return JSON.stringify(found.violations);
}"""


def violations_on(page):
    """What axe finds wrong."""
    page.evaluate(Axe().axe_script)
    return json.loads(page.evaluate(CHECK))
