"""Headless Chromium and Firefox, driven through WebDriver."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from support import require

WATCH_ERRORS = "<script>errors = []; onerror = onunhandledrejection = (e) => errors.push(`${e.reason ?? e}`)</script>"  # noqa: E501


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    require(path, f"{names[0]} is not installed")
    return path


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = program("chromium", "chromium-browser"), True
    # Its sandbox refuses to run as root, as in a container.
    for argument in ["--headless", "--no-sandbox", "--disable-dev-shm-usage"]:
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program("firefox-esr", "firefox"), True
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


class Page:
    """A browser's window. Things on the page are named by CSS selectors."""

    def __init__(self, driver, file):
        self.driver, self.file = driver, file
        self.script = driver.execute_script

    def open(self, html, width=1100, height=700, players=1):
        self.file.write_text(html.replace("<style>", WATCH_ERRORS + "<style>", 1), encoding="utf-8")
        self.resize(width, height)
        self.driver.get(self.file.as_uri())
        self.wait(lambda: len(self.all(".player")) == players)

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(self.driver.current_window_handle, viewport=size)

    def wait(self, condition):
        WebDriverWait(self.driver, 30, 0.02).until(lambda _: condition())

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        texts = self.script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)", selector
        )
        return [" ".join(text.split()) for text in texts]

    def boxes(self, selector):
        return self.script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".map(e => e.getBoundingClientRect().toJSON())",
            selector,
        )

    def click(self, label, replay=0):
        path = f".//button[normalize-space(translate(., '«‹›»', '')) = '{label}']"  # noqa: RUF001
        self.all(".replay")[replay].find_element(By.XPATH, path).click()

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()


@pytest.fixture(scope="module", params=[chromium, firefox])
def driver(request):
    with request.param() as driver:
        yield driver


@pytest.fixture
def page(driver, tmp_path):
    """Whatever is opened must raise no error, and load nothing else."""
    page = Page(driver, tmp_path / "page.html")
    yield page
    assert page.script("return window.errors ?? []") == []
    assert page.script("return performance.getEntriesByType('resource')") == []
