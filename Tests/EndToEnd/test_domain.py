"""`apus domain`."""

import socket

import pytest
from hosts.dnsmasq import dnsmasq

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


def test_warns_of_a_cname_file_that_disagrees(site):
    site.write("site.yml", "domains: [www.example.com, example.com]\n")
    site.write("deploy/production.yml", TARGET + "address: 203.0.113.7\n")
    site.write("content/CNAME", "WWW.example.com\n")
    assert "warning" not in site.run("domain")
    site.write("content/CNAME", "old.example.org\n")
    assert "content/CNAME:1:1: warning: this file says 'old.example.org', but" in site.run("domain")


@pytest.fixture
def check(site, tmp_path):
    def run(domains, target, *records, status):
        site.write("site.yml", f"domains: [{domains}]\n")
        site.write("deploy/production.yml", TARGET + target + "\n")
        zones = ["example.com", "example.net", "example.com.cn", "xn--fiqs8s"]
        with dnsmasq(tmp_path, zones, ["host-record=new.example.net,203.0.113.7", *records]) as resolver:
            return site.run("domain", "--check", "--resolver", resolver, status=status)

    return run


def test_check_follows_a_chain_and_accepts_a_flattened_cname(check):
    said = check(
        "www.example.com, example.com", "cname: new.example.net",
        "cname=www.example.com,cdn.example.net,600", "cname=cdn.example.net,new.example.net",
        "host-record=example.com,203.0.113.7,60", "mx-host=example.com,mail.example.net", status=0,
    )  # fmt: skip
    assert said == (
        "www.example.com points here\n"
        "    CNAME  cdn.example.net  TTL 600\n"
        "    CNAME  new.example.net  TTL 300\n"
        "    A      203.0.113.7      TTL 300\n"
        "example.com points here, with the addresses of the host's name\n"
        "    A  203.0.113.7  TTL 60\n"
    )


def test_check_finds_a_stale_ipv6_address_and_a_missing_name(check):
    said = check(
        "blog.example.com.cn, 例子.中国, example.com", "address: 203.0.113.7",
        "host-record=blog.example.com.cn,203.0.113.7,2001:db8::1,3600", "host-record=example.com,203.0.113.7", status=1,
    )  # fmt: skip
    assert said.startswith(
        "blog.example.com.cn points elsewhere\n"
        "    A     203.0.113.7  TTL 3600\n"
        "    AAAA  2001:db8::1  TTL 3600  remove this\n"
        "例子.中国 (xn--fsqu00a.xn--fiqs8s) is missing\n"
        "example.com points here\n"
    )
    assert rows(said) == [["A", "blog", "203.0.113.7"], ["A", "@", "203.0.113.7"]]
    assert "for 3600 s" in said and "2 of 3 names do not" in said


def test_check_warns_of_mail_at_the_bare_domain(check):
    said = check(
        "example.com, www.example.com", "cname: new.example.net", "host-record=example.com,old.example.net,192.0.2.1",
        "cname=www.example.com,old.example.net", "mx-host=example.com,mail.example.net", status=1,
    )  # fmt: skip
    assert "CNAME  old.example.net  TTL 300  remove this" in said
    assert "CNAME at the bare domain" in said
    assert said.count("gets mail (MX mail.example.net)") == 1


def test_check_reads_an_answer_too_long_for_udp(check):
    addresses = [f"203.0.113.{number}" for number in range(1, 61)]
    records = [f"host-record=example.com,{address}" for address in addresses]
    assert check("example.com", f"address: [{', '.join(addresses)}]", *records, status=0).count("TTL") == 60


def test_a_resolver_that_fails_does_not_make_a_name_missing(site, check):
    said = check("example.org", "address: 203.0.113.7", status=1)
    assert "refused to answer" in said and "missing" not in said
    with socket.socket(type=socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        arguments = ["domain", "--check", "--resolver", f"127.0.0.1:{silent.getsockname()[1]}"]
        assert "did not answer in 6 seconds" in site.run(*arguments, status=1)
    assert "cannot be reached" in site.run(*arguments, status=1)
    assert "is not an IP address" in site.run("domain", "--check", "--resolver", "127.0.0.1:0", status=64)


def test_a_hexo_git_entry_is_told_what_to_add(site):
    (site.root / "site.yml").unlink()
    site.write("source/CNAME", "www.example.com\n")
    settings = "title: Test\ndeploy:\n  type: git\n  repo: git@github.com:Ada/blog.git\n"
    site.write("_config.yml", settings)
    assert "beside 'type: git', add 'cname: ada.github.io'" in site.run("domain", status=1)
    site.write("_config.yml", settings + "  cname: ada.github.io\n")
    assert rows(site.run("domain")) == [["CNAME", "www", "ada.github.io"]]


def test_a_bare_domain_on_github_pages_gets_its_addresses(site):
    site.write("site.yml", "domains: [example.com, www.example.com]\n")
    target = "type: git\nrepo: git@github.com:Ada/blog.git\ncname: Ada.github.io\n"
    site.write("deploy/production.yml", target)
    assert rows(site.run("domain")) == [
        *(["A", "@", f"185.199.{number}.153"] for number in range(108, 112)),
        *(["AAAA", "@", f"2606:50c0:{number}::153"] for number in range(8000, 8004)),
        ["CNAME", "www", "ada.github.io"],
    ]
    site.write("deploy/production.yml", target + "address: 203.0.113.7\n")
    assert rows(site.run("domain")) == [["A", "@", "203.0.113.7"], ["CNAME", "www", "ada.github.io"]]
