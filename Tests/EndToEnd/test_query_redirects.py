"""Old addresses such as /?p=12, on Apache and on a host that only serves files."""

import http.client

from browser import Visit, chromium, serving
from hosts.apache import apache
from playwright.sync_api import expect
from test_htaccess import SETTINGS, get

REDIRECTS = '"/?p=12": /tea/\n"/index.php?cat=茶&v=a+b": /rice/\n"/view.html?id=3": /rice/\n'


def write_blog(site):
    site.write("site.yml", SETTINGS + "feed: {type: rss2, path: feed/index.html}\n")
    site.post("tea")
    site.post("rice")
    site.write("redirects.yml", REDIRECTS)


def test_a_script_follows_a_query(site):
    write_blog(site)
    site.run("build", "--strict")
    assert not [name for name in site.public if "?" in name]
    with chromium() as browser, serving(site.root / "public") as address:
        visit = Visit(browser, address)
        for old, new in [("?p=12#top", "tea/#top"), ("?v=a%20b&cat=茶", "rice/"), ("view.html?x=1&id=3", "rice/")]:
            expect(visit.go(old)).to_have_url(address + new)
        visit.requests.clear()
        visit.go("").wait_for_load_state("networkidle")
        assert not [request for request in visit.requests if "redirects.json" in request]


def test_apache_follows_a_query_and_serves_a_folder_as_a_feed(site):
    write_blog(site)
    with apache() as (htdocs, port):
        site.write("deploy/production.yml", f"type: folder\nremote: {htdocs}\n")
        site.run("deploy")
        for old in ["/?p=12", "/index.php?utm=x&p=12"]:
            assert get(port, old) == (301, "https://www.example.com/tea/")
        assert get(port, "/?v=a+b&cat=%e8%8c%b6") == (301, "https://www.example.com/rice/")
        assert [get(port, other)[0] for other in ["/", "/?p=123", "/?xp=12", "/tea/?p=12"]] == [200] * 4
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=10)
        connection.request("GET", "/feed/")
        assert connection.getresponse().getheader("Content-Type") == "application/rss+xml"


def test_check_names_a_query_that_leads_nowhere(site):
    site.write("redirects.yml", '"/?p=12": /gone/\n')
    assert "redirects.yml:1" in site.run("check", status=1)
