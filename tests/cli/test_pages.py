import os
import shutil

import pytest
from cli import request, save, serving
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait
from studies import exported, labelled, study_of

QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
QUIET += "--disable-component-update --disable-sync --disable-dev-shm-usage"


class Browser(webdriver.Chrome):
    def all(self, selector):
        return self.find_elements("css selector", selector)

    def wait_for(self, condition):
        stale = [StaleElementReferenceException]
        return WebDriverWait(self, 20, 0.05, stale).until(lambda _: condition())

    def shows(self, selector, *texts):
        self.wait_for(lambda: [one.text for one in self.all(selector)] == list(texts))

    def enter(self, text):
        self.wait_for(lambda: self.all("#output li"))
        script = "text.value = arguments[0]; text.dispatchEvent(new Event('input'))"
        self.execute_script(script, text)


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in QUIET.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    with Browser(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def visit(browser, url):
    browser.get("about:blank")
    browser.get(url)


def test_evidence_is_marked_and_markup_stays_text(browser, server):
    visit(browser, server)
    browser.enter("😀<img src=x>駅に行きます。雨だ。")
    browser.shows("#output .badge", "polite", "informal")
    assert browser.all("mark")[0].text.endswith("ます") and not browser.all("img")
    browser.enter("أعلنت الوزارة اليوم عن خطة جديدة لتطوير التعليم في البلاد.")
    browser.shows("#output .badge", "formal")
    assert browser.all("#output p")[0].value_of_css_property("direction") == "rtl"


def test_three_levels_fit_a_phone(browser, server):
    browser.set_window_size(360, 700)
    visit(browser, f"{server}/#rewrite")
    browser.enter("私が行く。")
    browser.wait_for(lambda: [one.text[-2:] for one in browser.all("ins")] == ["ます"] * 2)
    visit(browser, f"{server}/#translate")
    browser.shows("#output .badge", "informal", "polite", "formal")
    assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def test_a_catalogue_is_reviewed_and_downloaded(browser, server, tmp_path):
    content = (
        "".join(f'"{i}" = "{i}件を保存しました。";\n' for i in range(5))
        + '"x" = "保存できなかった。";'
    )
    saved = tmp_path / "downloads/ja.strings"
    settings = {"behavior": "allow", "downloadPath": str(saved.parent)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", settings)
    visit(browser, f"{server}/#check")
    browser.all("#file")[0].send_keys(str(save(tmp_path / saved.name, content.encode("utf-16"))))
    browser.wait_for(lambda: browser.all("#download"))[0].click()
    due = content.replace("なかった", "ませんでした").encode("utf-16")
    browser.wait_for(lambda: saved.exists() and saved.read_bytes() == due)


@pytest.fixture
def study(tmp_path):
    rows = labelled("secret-model", "formal", formal=60)
    return study_of(tmp_path, [row | {"label": ""} for row in rows])


def test_a_key_labels_and_backspace_undoes(browser, study):
    def votes():
        return [(row["annotator"], row["label"]) for row in exported(study) if row["label"]]

    with serving("audit", "annotate", study) as process:
        visit(browser, process.url)
        browser.wait_for(lambda: browser.all("option"))
        browser.all("#name")[0].send_keys("first\n")
        for count, key in enumerate("21"):
            browser.shows("#progress", f"{count} of 60 labelled")
            browser.all("body")[0].send_keys(key)
        browser.shows("#progress", "2 of 60 labelled")
        assert votes() == [("first", "formal"), ("first", "informal")]
        browser.all("body")[0].send_keys(webdriver.Keys.BACKSPACE)
        browser.shows("#progress", "1 of 60 labelled")
        assert votes() == [("first", "formal")]
        assert "contractions" in browser.all("aside")[0].text


def test_annotators_share_the_work_and_see_no_model(study):
    with serving("audit", "annotate", study) as process:
        report_url = process.stderr.readline().split()[-1]
        for _ in range(55):
            asking = [{"annotator": name, "lang": "en"} for name in "xy"]
            tasks = [request(f"{process.url}/annotation/next", one)[1] for one in asking]
            assert "secret" not in str(tasks)
            for name, task in zip("xy", tasks, strict=True):
                vote = {"annotator": name, "key": task["key"], "label": "formal"}
                assert request(f"{process.url}/annotation/label", vote)[0] == 200
        assert request(f"{process.url}/report")[0] == 403
        assert b"secret-model" in request(report_url)[1]
    assert len(exported(study)) == 110 and all(row["label"] for row in exported(study))
