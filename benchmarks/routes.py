"""Times each API route and desk page of `shiftlock serve`, over HTTP."""

import re
import time
from collections import defaultdict
from statistics import median

from fastapi.routing import iter_route_contexts
from lxml import html
from starlette.routing import Mount

from benchmarks.scene import ANA, BEN, MIA, VETERAN
from connectors import sealed
from connectors.channel import Letter
from connectors.database.store import Store
from domain.journal import Notice
from flows.recorder import Recorder
from shiftlock.desk.links import feed_link
from shiftlock.service import Service
from shiftlock.web.app import make_app
from tests.confirmations.support import PUBLIC_URL, parts_of
from tests.desk.support import link_for
from tests.support.service import serving

ROUNDS, OPEN_ITEMS = 3, 100
# What takes longer than this is timed once.
LONG_SECONDS = 1


def every_route(store):
    """Each one's method and path, with a pattern for its addresses."""

    def within(app, prefix):
        for route in iter_route_contexts(app.routes):
            path = prefix + route.path
            if not isinstance(route.original_route, Mount):
                pattern = re.sub(r"\\{.*?\\}", "[^/]+", re.escape(path))
                yield from ((f"{m} {path}", f"{m} {pattern}") for m in route.methods - {"HEAD"})
            elif hasattr(route.app, "routes"):
                yield from within(route.app, path)
            else:
                yield f"GET {path}", f"GET {path}/.+"

    recorder = Recorder(store, store.settings.home, print)
    return dict(within(make_app(Service(store, recorder), recorder), ""))


class Routes:
    def __init__(self, scene):
        self.scene, self.shop = scene, scene.shop
        self._patterns, self._times = every_route(scene.shop.store), defaultdict(list)

    def __call__(self, method, address, case="", **options):
        request = self.client.build_request(method, address, **options)
        asked = f"{method} {request.url.path}"
        route = next(r for r, pattern in self._patterns.items() if re.fullmatch(pattern, asked))
        times = self._times[route, case]
        if method == "GET" and times and times[-1] > LONG_SECONDS:
            return None
        started = time.perf_counter()
        response = self.client.send(request)
        times.append(time.perf_counter() - started)
        assert response.status_code in (200, 303), (asked, response.status_code, response.text)
        return response

    def time_all(self):
        for n in range(OPEN_ITEMS):
            self.scene.review(f"p{n % 5}")
        with serving(self.shop) as self.client:
            # The service imports Prefect in the background.
            time.sleep(3)
            for _ in range(ROUNDS):
                for part in (self.signing_in, self.api, self.messages, self.pages, self.forms):
                    part()
                self.paying()
                self.form("sign-out")
        return {key: (median(times), None) for key, times in self._times.items()}

    def signing_in(self):
        link = link_for(self.shop, MIA)
        self("GET", "/desk/sign-in")
        self("POST", "/desk/sign-in", data={"email": ANA})
        self("GET", link)
        self("POST", link)
        [self.csrf, *_] = _fields(self("GET", "/desk/upload"), "csrf")

    def api(self):
        one, other = self.scene.shift()["id"], self.scene.shift()["id"]
        for verb, body, outcome in (
            ("hold", {"shift": one}, "pending"),
            ("release", {"shift": one}, "answered"),
            ("confirm", {"shift": one}, "confirmed"),
            ("swap", {"shift": one, "for_shift": other}, "confirmed"),
            ("drop", {"shift": other}, "confirmed"),
            ("take", {"shift": one}, "confirmed"),
        ):
            key = {"Idempotency-Key": self.scene.unique("key")}
            answer = self("POST", f"/api/{verb}", json={"person": BEN} | body, headers=key).json()
            assert answer["outcome"] == outcome, answer
        self("GET", f"/api/messages/{answer['id']}")
        self("GET", "/api/schedule?days=7", "a week")
        for address in ("/api/notices", "/healthz", "/metrics", "/openapi.json"):
            self("GET", address)
        store, veteran = self.shop.store, self.shop.store.house().person(VETERAN)
        self("GET", feed_link(store, veteran))
        public = Store(store.settings.model_copy(update={"public_url": PUBLIC_URL}))
        with public.look() as board:
            notice = Notice("notice", veteran.id, "You're on.")
            letter = Letter(1, notice, 1, board.now, board.house, veteran, None, None, ())
        id_, _ = parts_of(sealed.link_for(public, letter))
        public.engine.dispose()
        self("GET", f"/c/{id_}")
        self("GET", f"/c/{id_}/sealed")

    def messages(self):
        shift, other = self.scene.shift(), self.scene.shift()["id"]
        one = shift["id"]
        for case, sender, text, outcome in (
            ("take", ANA, "take the {name} at {place} on {day}".format(**shift), "confirmed"),
            ("lose, with suggestions", BEN, f"take {one}", "taken"),
            ("join a waitlist", BEN, "waitlist", "answered"),
            ("move, and offer the seat", ANA, f"swap {one} for {other}", "confirmed"),
            ("decline", BEN, f"no to {one}", "answered"),
            ("undo", ANA, "undo", "confirmed"),
            ("give", ANA, f"give {one} to {BEN}", "pending"),
            ("consent", BEN, f"yes to {one}", "confirmed"),
            ("ask for cover", BEN, f"can anyone cover my {one}?", "pending"),
            ("drop", BEN, f"drop {one}", "confirmed"),
            ("what is open", BEN, "what's open?", "answered"),
            ("when do I work", VETERAN, "when do I work?", "answered"),
        ):
            message = {"id": self.scene.unique("message"), "sender": sender, "text": text}
            answer = self("POST", "/api/messages", case, json=message).json()
            assert answer["outcome"] == outcome, (case, answer)

    def pages(self):
        scene = self.scene
        for page, case in (
            ("", ""),
            ("static/desk.css", ""),
            ("week", ""),
            (f"week?shift={scene.contested}", "with a shift's panel"),
            ("exceptions", f"{OPEN_ITEMS} open"),
            (f"exceptions?choose={scene.review()}", "choosing a shift"),
            *(
                ("demand?first={}&last={}".format(*scene.days(days)), case)
                for days, case in scene.periods.items()
            ),
            ("history", "the latest"),
            (f"history?shift={scene.contested}", "of a shift"),
            (f"history?find={VETERAN}", "of a person"),
            (f"history?message={scene.lost_message}", "of a message"),
        ):
            self("GET", f"/desk/{page}", case)

    def form(self, action, case="", files=None, **fields):
        response = self(
            "POST", f"/desk/{action}", case, data=fields | {"csrf": self.csrf}, files=files
        )
        if response.is_redirect and action != "sign-out":
            shown = html.fromstring(self.client.get("/desk/upload").text)
            assert not shown.xpath("//*[@role='alert']"), (action, shown.text_content())
        return response

    def forms(self):
        scene, shift = self.scene, self.scene.shift()
        day, name = shift["date"], scene.unique("Extra")
        self.form("book", verb="take", shift=shift["id"], person="Ana Silva")
        added = self.form("add", name=name, start=f"{day}T07:00", end=f"{day}T15:00", seats=1)
        extra = added.headers["location"].partition("=")[2]
        self.form("move", shift=extra, start=f"{day}T08:00", end=f"{day}T16:00")
        self.form("resize", shift=extra, seats=3)
        self.form("price", shift=extra, price="25 USD")
        self.form("cancel", shift=extra)
        self.form("resolve", item=scene.review(), dismiss=True)
        self.form("approve", item=scene.approval())
        self.form("deny", item=scene.approval())
        self.form("link", item=scene.unknown_sender(), person=BEN)
        self.form("seen", notice=scene.failed_notice())
        self.form("resend", notice=scene.failed_notice())
        self.form("feed", person=VETERAN)
        self.form("revoke-feed", person=VETERAN)
        rows = (f"{name}-{n},Extra,{day} 07:00,{day} 15:00" for n in range(100))
        file = {"file": ("rota.csv", "\n".join(["id,name,start,end", *rows]))}
        [kept, *_] = _fields(self.form("upload", "100 rows", file), "kept")
        self.form("import", "100 rows", kept=kept)

    def paying(self):
        scene, buyer = self.scene, f"{self.scene.unique('buyer')}@example.com"
        self("POST", "/api/buyers", json={"email": buyer, "name": "A buyer"})
        self.form("refund-request", item=scene.refund_request())
        self.form("payment", payment=scene.wrong_payment())
        scene.provider.pay(self.shop.link(buyer, scene.chair()))
        for body, headers in scene.provider.take_events():
            self("POST", "/webhooks/payments", content=body, headers=headers)


def _fields(response, name):
    return html.fromstring(response.text).xpath(f"//input[@name='{name}']/@value")
