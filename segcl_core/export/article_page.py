"""An article's explorer as one HTML file, which needs neither the app nor a network."""

import json

from segcl_core.export import Export
from segcl_core.export.article_view import explorer_sources, vis_network
from segcl_core.export.article_view.content import explorer_content
from segcl_core.export.article_view.view import View
from segcl_core.export.of_article import OF_ARTICLE
from segcl_core.translation import N_, _

_PAGE = """<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<title>{title} · SE-GCL Studio</title>
<style>
:root {{
  --st-text-color: #31333f; --st-primary-color: #3b4a8c; --st-font: system-ui, sans-serif;
  --st-background-color: #ffffff; --st-secondary-background-color: #f0f2f6; font-size: 15px; line-height: 1.5;
}}
@media (prefers-color-scheme: dark) {{
  :root {{
    --st-text-color: #fafafa; --st-primary-color: #6f82dd; color-scheme: dark;
    --st-background-color: #0e1117; --st-secondary-background-color: #262730;
  }}
}}
body {{ margin: 1.5rem min(2rem, 3vw); background: var(--st-background-color); }}
{css}
.picture {{ top: 1rem; }}
</style>
{html}
<script type="module">
{js}
({{ data: [{data}], parentElement: document }});
</script>
"""


def article_page(view: View) -> bytes:
    data = json.dumps(explorer_content(view)).replace("<", "\\u003c")  # no text can end the script
    sources = explorer_sources()
    vis = vis_network().read_text(encoding="utf-8")
    library = f"const vis = {{}};\n(function (exports, module) {{\n{vis}\n}}).call(globalThis, vis, {{}});\n"
    script = library + sources["js"].replace("export default function", "void function")
    title = _("Story, graph and skeleton")
    return _PAGE.format(**sources | {"js": script, "data": data, "title": title}).encode()


ARTICLE_EXPORTS = OF_ARTICLE | {
    "graph.html": Export(N_("The story, graph and text as they are shown, for any browser."), article_page)
}
