"""What a page costs someone who has never been to the site."""

# No page that a player can open may load more.
MOST_BYTES = 200_000


def first_visit(page, url):
    """The bytes on the wire, headers included, of all that Chromium fetches for a page with no cache."""
    requests = []

    def note(request):
        requests.append(request)

    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})
    page.on("request", note)
    page.goto(url)
    # A script may fetch another once the page has loaded.
    page.evaluate("new Promise(requestAnimationFrame)")
    page.remove_listener("request", note)
    # A live page's polling is no part of the visit.
    sizes = [request.sizes() for request in requests if "hx-request" not in request.headers]
    devtools.detach()
    return sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
