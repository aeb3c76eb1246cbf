"""Reads a page without a browser."""

import json
import re
from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements = []
        self._texts = []
        self.feed(html)
        runs = re.search(r'id="runs">(.*?)</script>', html)
        self.runs = json.loads(runs[1]) if runs else {}
        self.text = " ".join("".join(self._texts).split())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        self._texts.append(
            " "
            if tag in ("td", "dt", "dd", "li", "p", "th", "h2", "summary")
            or ("class", "quoted") in attrs
            else ""
        )

    def handle_data(self, data):
        if self.cdata_elem not in ("script", "style"):
            self._texts.append(data)

    def values(self, attribute):
        return [attrs[attribute] for _, attrs in self.elements if attribute in attrs]

    def having(self, class_name):
        return [a for _, a in self.elements if class_name in a.get("class", "").split()]
