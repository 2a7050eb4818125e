"""Which elements of a web page are its article: not hidden, and not the menus and banners around it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from retrieval.formats.labels import means

HIDING_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all"
    r"|(?:opacity|font-size)\s*:\s*0(?:px|pt|em)?\s*(?:[;!\"']|$)|text-decoration(?:-line)?\s*:\s*line-through)",
    re.IGNORECASE,
)
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_NEVER_TEXT = {
    "title", "script", "style", "noscript", "template", "svg", "canvas", "iframe", "object", "video", "audio",
    "select", "textarea", "dialog", "del", "s", "strike", "nav", "menu", "rt",
}  # fmt: skip
_FURNITURE_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "alertdialog", "menu", "menubar"}
_HIDING_CLASSES = {"hidden", "hide", "d-none", "is-hidden", "invisible", "sr-only", "visually-hidden", "headerlink"}
_SHOWN_WHEN_WIDE = re.compile(r"\bd-(?:sm|md|lg|xl)-(?!none)|\b(?:sm|md|lg|xl):(?:block|flex|grid|inline)")
_FURNITURE = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|menu|sidebar|breadcrumbs?|footer|masthead|topbar|toc|pagination|modal|popup"
    r"|newsletter|comments|votes|onetrust|cookiebot|cybotcookiebotdialog|skip|material-icons"
    r"|(?:cookies?|consent|gdpr|cc)[_-]?(?:banner|bar|notice|consent|popup|window|law|box|dialog|message)"
    r"|(?:site|page|global)[_-]header|(?:related|recent)[_-](?:articles|posts)|(?:social|article)[_-]share)(?![a-z])"
    r"|(?:^|\s)(?:cookies?|consent|share|social|related|feedback|ads?)(?!\S)",
    re.IGNORECASE,
)
_CSS_NOISE = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|@(?:import|charset)[^;{}]*;", re.DOTALL)
_SIMPLE_SELECTOR = re.compile(r"(?=.*[.#])[\w\s>.#-]*\w")
_PERMALINK_SIGNS = {"#", "¶", "§", "🔗"}
_ACCORDION = re.compile(r"accordion|collaps|faq|answer|tab-pane", re.IGNORECASE)
# A name such as "has-sidebar" may be on the wrapper of the whole page. Furniture never holds this much of it.
_FURNITURE_SHARE = 0.6
_LINK_SHARE = 0.9  # a list with this much of its text in links is a menu

# By a name that their last step asks for. A step is the tag, id and classes of one element.
Selectors = dict[str, list[list[set[str]]]]


def article_of(page: HtmlElement) -> HtmlElement:
    """The element that holds the article. All that is hidden in it or is furniture is removed from the tree."""
    drop_hidden(page)
    mains = page.xpath("//main | //*[@role='main']") or page.xpath("//article[.//h1]")
    root: HtmlElement = mains[0] if len(mains) == 1 and _size(mains[0]) else page
    whole = _size(root)
    _drop([each for each in root.iterdescendants("*") if _is_furniture(each) and not _holds_article(each, whole)])
    _drop([each for each in root.iter("ul", "ol") if _is_menu(each)])
    return root


def drop_hidden(page: HtmlElement) -> None:
    _drop(list(_hidden(page)))


def _drop(elements: list[HtmlElement]) -> None:
    for element in elements:
        if element.tag in ("td", "th"):
            element.clear()  # the other cells keep their columns
        elif element.getparent() is not None:
            element.drop_tree()


def _size(element: HtmlElement) -> int:
    return len("".join(element.text_content().split()))


def _hidden(page: HtmlElement) -> Iterator[HtmlElement]:
    selectors: Selectors = {}
    for selector in _hiding_selectors("\n".join(style.text or "" for style in page.iter("style"))):
        steps = [set(re.findall(r"[.#]?[\w-]+", step) or [step]) for step in selector.replace(">", " ").split()]
        selectors.setdefault(min(steps[-1]), []).append(steps)
    controls = " ".join(page.xpath("//@aria-controls | //@data-target | //@data-bs-target"))
    openable = set(controls.replace("#", " ").split())
    for element in page.iterdescendants("*"):
        styled = element.tag != "body" and (element.attrib or selectors)  # a script shows a hidden body once it loads
        hidden = styled and _is_hidden(element, selectors) and not _opens_on_click(element, openable)
        if hidden or element.tag in _NEVER_TEXT:
            yield element


def _hiding_selectors(css: str) -> Iterator[str]:
    """Those of the page's own top-level rules. A rule for print or for a narrow screen hides nothing from everybody."""
    depth = 0
    selectors = ""
    for text, brace in re.findall(r"([^{}]*)([{}]|\Z)", _CSS_NOISE.sub("", css)):
        if brace == "{" and not depth:
            selectors = text
        elif brace == "}" and depth == 1 and HIDING_STYLE.search(text):
            yield from filter(_SIMPLE_SELECTOR.fullmatch, map(str.strip, selectors.split(",")))
        depth = max(0, depth + (1 if brace == "{" else -1))


def _is_hidden(element: HtmlElement, selectors: Selectors) -> bool:
    classes = element.get("class", "")
    names = _names(element)
    return bool(
        element.get("hidden") not in (None, "until-found")
        or element.get("aria-hidden") == "true"
        or HIDING_STYLE.search(element.get("style", ""))
        or (_HIDING_CLASSES.intersection(classes.split()) and not _SHOWN_WHEN_WIDE.search(classes))
        or any(_matches(element, steps) for name in names for steps in selectors.get(name, ()))
    )


def _names(element: HtmlElement) -> set[str]:
    return {str(element.tag), f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())}


def _matches(element: HtmlElement, steps: list[set[str]]) -> bool:
    above = map(_names, element.iterancestors())
    return steps[-1] <= _names(element) and all(any(step <= names for names in above) for step in reversed(steps[:-1]))


def _opens_on_click(element: HtmlElement, openable: set[str]) -> bool:
    """A folded answer or a tab, which any visitor can read."""
    if element.get("id") in openable or element.get("role") == "tabpanel":
        return True
    toggle, classes = element.getprevious(), element.get("class", "")
    if toggle is None or any(means(word, "internal") for word in re.findall(r"\w+", classes)):
        return False
    return _is_toggle(toggle) or bool(_ACCORDION.search(classes) and toggle.text_content().rstrip().endswith("?"))


def _is_toggle(element: HtmlElement) -> bool:
    """A button that is the question of a folded answer."""
    if element.tag not in ("button", "label"):
        return False
    parent = element.getparent()
    named = element.get("aria-expanded") or element.get("aria-controls") or _ACCORDION.search(element.get("class", ""))
    return bool(named or "?" in element.text_content() or (parent is not None and parent.tag in HEADINGS))


def _is_furniture(element: HtmlElement) -> bool:
    if element.tag in ("header", "footer", "aside"):
        in_article = any(above.tag in ("article", "section", "main") for above in element.iterancestors())
        if element.tag == "footer" or not in_article:
            return True
    if element.tag == "a" and element.text_content().strip() in _PERMALINK_SIGNS:
        return True
    if element.tag in ("button", "label"):
        return not _is_toggle(element)
    # An id made of a heading's words, such as "why-is-the-menu-empty", says nothing of the layout.
    titled = element.tag in HEADINGS or (len(element) > 0 and element[0].tag in HEADINGS and element.tag == "section")
    names = element.get("class", "") + " " + ("" if titled else element.get("id", ""))
    return element.get("role") in _FURNITURE_ROLES or bool(_FURNITURE.search(names))


def _holds_article(element: HtmlElement, whole: int) -> bool:
    if element.tag in ("header", "footer") or element.get("role") in _FURNITURE_ROLES:
        return False
    return element.find(".//h1") is not None or (_size(element) > _FURNITURE_SHARE * whole and _has_prose(element))


def _has_prose(element: HtmlElement) -> bool:
    return next(element.iter(*HEADINGS), None) is not None or len(element.findall(".//p")) > 2


def _is_menu(listing: HtmlElement) -> bool:
    """Links under a lead-in, such as "Your card may be:", are its list."""
    before = listing.getprevious()
    if before is not None and before.tag == "p" and before.text_content().rstrip().endswith(":"):
        return False
    return sum(_size(link) for link in listing.iter("a")) > _LINK_SHARE * _size(listing)
