"""Steps in a real browser, each of which ends only when the next can safely begin."""


def go(page, name, role="button", within=None):
    """Uses a control that leads to another page, and waits until that page's scripts have run."""
    with page.expect_event("load"):
        (within or page).get_by_role(role, name=name).first.click()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def open_tab(page, name):
    go(page, name, "link", page.get_by_role("navigation", name="Game"))


def copy_reply(page):
    with page.expect_response("**/copied"):
        page.get_by_role("button", name="Copy the reply").click()
    return page.evaluate("navigator.clipboard.readText()")
