import http.client
from urllib.parse import quote

from hosts.apache import apache

SETTINGS = "title: T\nurl: https://www.example.com\npermalink: :title/\nhtaccess: true\n"
ODD = '旧 "a" $1 %{HTTP_HOST} [F]\nRewriteRule ^ - [F]'


def get(port, path, host="www.example.com"):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=10)
    connection.request("GET", path, headers={"Host": host})
    response = connection.getresponse()
    return response.status, response.getheader("Location") or response.read()


def test_apache_follows_the_rules_and_hides_the_record(site):
    site.write("site.yml", SETTINGS + "domains: [www.example.com, example.com, 例子.中国]\n")
    site.post("茶 $1 50%", header=f"aliases: [old/, a.b.html, '{quote(ODD)}/']")
    site.write("redirects.yml", "/cv/: https://example.org/me?a=1#top\n")
    new = "/%E8%8C%B6%20$1%2050%25/"
    with apache() as (htdocs, port):
        site.write("deploy/production.yml", f"type: folder\nremote: {htdocs}\n")
        site.run("deploy")
        assert get(port, new) == (200, site.public["茶 $1 50%/index.html"])
        for old in ["/old/", "/old", "/old/index.html", "/a.b.html", f"/{quote(ODD)}/"]:
            assert get(port, old) == (301, "https://www.example.com" + new), old
        assert get(port, "/cv/") == (301, "https://example.org/me?a=1#top")
        assert get(port, "/aXb.html") == (404, site.public["404.html"])
        for name in ["example.com", "xn--fsqu00a.xn--fiqs8s"]:
            assert get(port, new + "?a=%20", host=name) == (301, f"https://www.example.com{new}?a=%20")
        assert get(port, "/", host="temporary.example.net")[0] == 200
        kept = [path.relative_to(htdocs) for path in (htdocs / ".apus").rglob("*") if path.is_file()]
        assert len(kept) > 1 and {get(port, f"/{path}")[0] for path in kept} == {403}


def test_a_sites_own_htaccess_wins(site):
    site.write("site.yml", SETTINGS)
    site.write("content/.htaccess", "# mine\n")
    site.run("build")
    assert site.public[".htaccess"] == b"# mine\n"


def test_the_hosts_own_rules_go_on_working(site):
    site.write("site.yml", SETTINGS)
    site.post("tea", header="aliases: [old/]")
    with apache() as (htdocs, port):
        (htdocs / ".htaccess").write_text("RewriteEngine On\nRewriteRule ^shop$ https://example.org/shop [R=302,L]\n")
        site.write("deploy/production.yml", f"type: folder\nremote: {htdocs}\n")
        site.run("deploy")
        assert get(port, "/shop") == (302, "https://example.org/shop")
        assert get(port, "/old/") == (301, "https://www.example.com/tea/")
