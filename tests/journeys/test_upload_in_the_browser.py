from playwright.sync_api import expect

from tests.logs import FILES
from tests.pdfs import text_of
from tests.servers import need_pdfs


def test_a_pit_boss_uploads_a_log_reads_its_findings_and_downloads_the_pdf(sign_in):
    need_pdfs()
    page = sign_in("pit_boss")
    page.get_by_role("link", name="Upload", exact=True).click()
    page.get_by_label("Session log").set_input_files(FILES / "typed-by-hand.csv")
    page.get_by_role("button", name="Upload and check").click()

    underpaid = page.get_by_role("article").filter(has_text="Underpaid")
    expect(underpaid).to_contain_text("45.00 was due; 35.00 was paid")
    expect(underpaid).to_contain_text("Assumed 4.1(l)")
    expect(page.get_by_text("The shooter was not recorded.")).to_be_visible()

    page.get_by_role("button", name="Make audit PDF").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download PDF").click()
    assert "45.00 was due" in text_of(download.value.path().read_bytes())
