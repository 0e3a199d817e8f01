"""`apus domain`."""

import pytest

TARGET = "type: sftp\nhost: upload.example.net\n"


def rows(said):
    return [line.split() for line in said.splitlines() if line.startswith(("  CNAME ", "  A ", "  AAAA "))]


def test_prints_a_table_of_records(site):
    site.write("site.yml", "domains: [example.com, www.example.com]\n")
    site.write("deploy/production.yml", TARGET + "cname: site-123.example.net\n")
    said = site.run("domain")
    assert said.startswith(
        "Enter these records at the DNS provider of example.com:\n\n"
        "  Type   Host  Value\n"
        "  CNAME  @     site-123.example.net\n"
        "  CNAME  www   site-123.example.net\n"
    )
    assert "CNAME at the bare domain" in said


def test_addresses_and_a_table_for_each_zone(site):
    site.write("site.yml", "domains: [blog.example.com.cn, 例子.中国]\n")
    site.write("deploy/production.yml", TARGET + "cname: unused.example.net\n")
    site.write("deploy/vps.yml", TARGET + "address: [203.0.113.7, '2001:db8::7']\n")
    first, second = site.run("domain", "vps").split("例子.中国 (xn--fsqu00a.xn--fiqs8s):")
    assert rows(first) == [["A", "blog", "203.0.113.7"], ["AAAA", "blog", "2001:db8::7"]]
    assert rows(second) == [["A", "@", "203.0.113.7"], ["AAAA", "@", "2001:db8::7"]]
    assert "bare domain" not in second


def test_names_come_from_the_cname_file_or_else_the_url(site):
    site.write("deploy/production.yml", TARGET + "address: 203.0.113.7\n")
    assert rows(site.run("domain")) == [["A", "@", "203.0.113.7"]]
    site.write("content/CNAME", "\ufeffnotes.example.org\r\n")
    assert rows(site.run("domain")) == [["A", "notes", "203.0.113.7"]]


@pytest.mark.parametrize(
    ("settings", "target", "message"),
    [
        ("url: https://example.com", "", "deploy/production.yml: error: this target does not say what the domains"),
        ("url: https://example.com", "cname: 203.0.113.7", "help: write 'address: 203.0.113.7'"),
        ("title: Test", "cname: a.example.net", "error: this site has no domain"),
        ("domains: [example.com, co.uk]", "cname: a.example.net", "site.yml:1:24: error: 'co.uk' is not a domain"),
    ],
)
def test_says_what_is_missing(site, settings, target, message):
    site.write("site.yml", settings + "\n")
    site.write("deploy/production.yml", TARGET + target + "\n")
    assert message in site.run("domain", status=1)
