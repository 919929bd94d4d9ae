"""Steps that the browser tests share."""

import time

from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

PATIENCE = 400_000  # milliseconds; UMAP compiles for minutes on a slow machine

# A widget sends its value after a short timer. `quiet` resolves when the timers that are set now have fired.
_QUIET = """{
    const [pending, set, clear] = [new Set(), setTimeout, clearTimeout];
    window.setTimeout = (work, delay = 0, ...rest) => {
        const id = set(() => (pending.delete(id), work(...rest)), delay);
        if (delay <= 500) pending.add(id);
        return id;
    };
    window.clearTimeout = (id) => (pending.delete(id), clear(id));
    const frame = () => new Promise(requestAnimationFrame);
    window.quiet = async () => {
        for (let round = 0; round < 2; round++) {
            await frame();
            const now = [...pending];
            do await frame(); while (now.some((id) => pending.has(id)));
        }
    };
}"""


def new_page(browser, **options):
    """A page that knows whether the server still owes it a run of the script."""
    page = browser.new_page(**options)
    page.add_init_script(_QUIET)
    page.is_waiting = False

    def sent(frame):
        page.is_waiting |= BackMsg.FromString(frame).HasField("rerun_script")

    def received(frame):
        message = ForwardMsg.FromString(frame)
        if message.HasField("script_finished"):
            page.is_waiting = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN

    page.on("websocket", lambda socket: (socket.on("framesent", sent), socket.on("framereceived", received)))
    return page


def settled(page):
    """Wait until the page has sent what was done to it, and has drawn the answer."""
    deadline = time.monotonic() + PATIENCE / 4000
    page.evaluate("quiet()")
    while page.is_waiting:
        assert time.monotonic() < deadline
        page.evaluate("quiet()")
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stSkeleton").filter(visible=True)).to_have_count(0)  # a widget whose code is loading
    page.evaluate("quiet()")


def go_to(page, name):
    """Open a page from the menu. Its link is in one of the three lists."""
    for group in page.get_by_test_id("stTopNavSection").filter(visible=True).all():
        group.click()
        links = page.get_by_role("menuitem")
        expect(links.first).to_be_visible()
        if name in map(str.strip, links.all_inner_texts()):
            links.get_by_text(name, exact=True).click()
            expect(page.get_by_role("heading", name=name, exact=True, level=1)).to_be_visible()
            return
        page.keyboard.press("Escape")
        expect(links).to_have_count(0)
    raise AssertionError(f"The menu has no page called {name}")


def paste(page, text):
    page.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Analyse").click()
    settled(page)


def open_sample(page, server, width=1280, height=720):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(server)
    expect(page.locator("#graph[data-nodes]")).to_be_visible()
    settled(page)


def open_inspect(page, server, text):
    page.goto(server)
    expect(page.locator("#graph[data-nodes]")).to_be_visible()  # the sample, with nothing pressed
    paste(page, text)
    expect(page.locator("#text")).to_contain_text(text[:12])


def show_whole_graph(page):
    page.get_by_role("slider", name="Events shown").press("End")
    expect(page.locator("#step-count")).to_contain_text("The whole")


def drawn_nodes(page, scroll=True):
    """Each node's data, its box and font size on the screen, and the colour painted inside its left edge."""
    if scroll:
        page.locator("#graph").scroll_into_view_if_needed()
    page.evaluate("quiet()")
    return page.locator("#graph").evaluate("""({ network, children: [{ firstChild: canvas }] }) =>
        network.body.data.nodes.map((node) => {
            const [scale, frame] = [network.getScale(), canvas.getBoundingClientRect()];
            const centre = network.canvasToDOM(network.getPosition(node.id));
            const { shape } = network.body.nodes[node.id];
            const [width, height] = [shape.width * scale, shape.height * scale];
            const ratio = canvas.width / frame.width;
            const inside = [ratio * (centre.x - width / 2 + 3), ratio * centre.y];
            const paint = canvas.getContext("2d").getImageData(...inside, 1, 1);
            const inFrame = [[centre.x, width, frame.width], [centre.y, height, frame.height]].every(
                ([middle, size, most]) => middle - size / 2 >= 0 && middle + size / 2 <= most);
            const [x, y, fontSize] = [frame.x + centre.x, frame.y + centre.y, node.font.size * scale];
            return { ...node, x, y, width, height, fontSize, inFrame, pixel: [...paint.data] };
        })""")
