"""Find English in the source that could reach a page without being translated."""

import ast
import re
from html.parser import HTMLParser

MARKERS = ("_", "N_", "pgettext", "ngettext", "N_ngettext")
_NOT_WORDS = re.compile(
    r"<style>.*?</style>|<script>.*?</script>|</?[a-z][^>]*>|`[^`]*`|:material/\w+:|:[\w-]+\[|\$?\{[^{}]*\}|\\[a-zA-Z]+",
    re.DOTALL,
)
_WORDS = re.compile(r"(?<![\w-])(?:[A-Za-z][a-z]+|a)[,.:;]? +[A-Za-z][a-z]+(?![\w-])|^\W*[A-Z][a-z]{2,}\b(?![-\w])")
_SENTENCE = re.compile(r"^[A-Z{“].* [a-z]{2,} .*[.?]$", re.DOTALL)
_JS_TOKEN = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`""", re.DOTALL)
_JS_TEXT = re.compile(r"^\W*[A-Z][a-z]+\b(?![-\w])|\} [a-z]+ [$a-z]|[a-z]{2,}[.?]$|\b(?:the|of|is|and|with) ")
_REPORTERS = {"SEGCLError", "progress", "tracked", "Status", "require_extra", "opening"}
_NOT_SHOWN = {"ValueError", "TypeError", "KeyError", "AttributeError", "ModuleNotFoundError", "TypeVar", "print"}
_LAYOUT_KEYWORDS = {"key", "icon", "textposition", "js", "css", "mode"}


def in_python(source, is_interface):
    """Each line number and text. In the engine, only sentences, errors and progress stages count as text."""

    def visit(node, is_shown):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
            return
        if isinstance(node, ast.Compare) or (isinstance(node, ast.keyword) and node.arg in _LAYOUT_KEYWORDS):
            return
        if isinstance(node, ast.Constant | ast.JoinedStr):
            text = _template(node)
            if text.startswith("export default"):
                yield from in_javascript(text)
            elif _WORDS.search(_NOT_WORDS.sub(" ", text)) if is_shown else _SENTENCE.search(text):
                yield node.lineno, text
        children = [child for child in ast.iter_child_nodes(node) if not _is_plain_part(child, node)]
        if isinstance(node, ast.Call):
            name = ast.unparse(node.func)
            if name in _NOT_SHOWN or name.startswith("re."):
                return
            is_shown = is_shown or name.rpartition(".")[2] in _REPORTERS
        for child in children:
            yield from visit(child, is_shown)

    return list(visit(ast.parse(source), is_interface))


def _is_plain_part(child, node):
    """A marked text, a piece of an f-string, a type, or the key under which a marked text is kept."""
    if child is getattr(node, "annotation", None) or child is getattr(node, "returns", None):
        return True
    if isinstance(node, ast.Dict):
        return any(key is child and _is_marker(value) for key, value in zip(node.keys, node.values, strict=True))
    return isinstance(child, ast.Constant) and (_is_marker(node) or isinstance(node, ast.JoinedStr))


def _is_marker(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func) in MARKERS


def _marks_a_text(node):
    return _is_marker(node) and isinstance(node.args[0], ast.Constant)


def _template(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    return node.value if isinstance(node.value, str) else ""


def in_javascript(source):
    strings = [token for token in _JS_TOKEN.finditer(source) if token[0][0] != "/"]
    return [
        (source.count("\n", 0, s.start()) + 1, s[0][1:-1])
        for s in strings
        if _JS_TEXT.search(re.sub(r"\$\{.*?\}", "${}", s[0][1:-1]))
    ]


def in_css(source):
    return [
        (source.count("\n", 0, m.start()) + 1, m[1]) for m in re.finditer(r'content: "([^"]*[a-z]{2}[^"]*)"', source)
    ]


def in_html(source):
    found = []

    class Reader(HTMLParser):
        def handle_data(self, data):
            if re.search("[A-Za-z]{2}", data) and self.cdata_elem is None:
                found.append((self.getpos()[0], data))

        def handle_starttag(self, tag, attributes):
            labels = (value for name, value in attributes if name in ("title", "aria-label", "placeholder", "alt"))
            found.extend((self.getpos()[0], label) for label in labels if label)

    Reader().feed(re.sub(r"{%.*?%}|{{.*?}}", "", source))  # without a template's tags
    return found


def misuses(source, is_page):
    """Calls that would give one visitor's language to all, and loops or assignments that hide the function `_`."""
    tree = ast.parse(source)
    imported = {node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}

    def visit(node, is_shared):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "pgettext", "ngettext") and is_shared:
            yield node.lineno, f"{ast.unparse(node)} is translated once, for all visitors"
        if isinstance(node, ast.FormattedValue) and any(_marks_a_text(each) for each in ast.walk(node)):
            yield node.lineno, "pybabel does not look inside an f-string"
        if isinstance(node, ast.Name) and node.id == "_" and isinstance(node.ctx, ast.Store) and "_" in imported:
            yield node.lineno, "_ is assigned"
        inner = []
        if isinstance(node, ast.FunctionDef):
            is_cached = any(re.search(r"cache(?!d_property)", ast.unparse(each)) for each in node.decorator_list)
            is_cached = is_cached and not any("language" in argument.arg for argument in node.args.args)
            inner = [(child, is_cached) for child in node.body]
        elif isinstance(node, ast.Lambda):
            inner = [(node.body, False)]
        for child in ast.iter_child_nodes(node):
            yield from visit(child, next((shared for each, shared in inner if each is child), is_shared))

    return list(visit(tree, not is_page))
