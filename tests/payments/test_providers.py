"""What both connectors promise, through real HTTP to the fakes."""

import json
import logging
import secrets
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from importlib import import_module
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from config.payments import PaymentSettings
from config.settings import load_settings
from connectors.channel import ChannelError
from connectors.payments import BadWebhook, Order, provider_for
from domain.errors import ShiftlockError
from domain.payments.news import Charge, PageNews, RefundNews
from tests.payments.base_fake import Answer
from tests.payments.fakes import FAKES, running_fake

pytestmark = pytest.mark.payments
only_stripe = pytest.mark.parametrize("name", ["stripe"])
only_razorpay = pytest.mark.parametrize("name", ["razorpay"])


@pytest.fixture(params=FAKES)
def name(request):
    return request.param


@pytest.fixture
def fake(name):
    with running_fake(name) as fake:
        yield fake


@pytest.fixture
def provider(fake):
    return connect(fake)


def connect(fake, **changes):
    return provider_for(PaymentSettings(**fake.settings | changes))


def new_key():
    return f"shiftlock-{secrets.token_hex(12)}"


def new_order(**changes):
    expires_at = datetime.now(UTC) + timedelta(minutes=35)
    return Order(new_key(), 2500, "EUR", "Chair 2, Friday", expires_at)._replace(**changes)


def open_page(provider, order=None):
    order = order or new_order()
    stored = json.dumps(provider.parameters(order))
    return provider.open_page(order.key, json.loads(stored))


def new_charge(fake, provider):
    charge = fake.pay(open_page(provider).url)
    fake.take_events()
    return charge


def heard(fake, provider):
    return [provider.event(*event).news for event in fake.take_events()]


def failure_of(call, *arguments):
    with pytest.raises(ChannelError) as raised:
        call(*arguments)
    return raised.value


def test_a_payment_is_told_alike_by_webhook_and_by_reading(fake, provider):
    order = new_order()
    page = open_page(provider, order)
    assert page == PageNews(order.key, page.id, fake.links[0], False) == provider.page(page.id)
    charge = fake.pay(page.url)
    paid = provider.page(page.id)
    assert (paid.key, paid.closed) == (order.key, True)
    assert paid.charges == (Charge(charge, 2500, "EUR"),)
    assert heard(fake, provider) == [paid]
    assert fake.calls == ["open", "read", "read"]


def test_a_charge_is_what_was_paid_and_not_what_was_asked(fake, provider):
    page = open_page(provider)
    charge = Charge(fake.pay(page.url, 7, "USD"), 7, "USD")
    assert provider.page(page.id).charges == heard(fake, provider)[0].charges == (charge,)


@only_stripe
def test_a_session_takes_only_cards_and_only_the_price(fake, provider):
    sent = fake.pages[open_page(provider).url].parameters
    assert [each for name, each in sent.items() if "method_types" in name] == ["card"]
    assert sent["adaptive_pricing[enabled]"] == sent["managed_payments[enabled]"] == "false"


@only_razorpay
@pytest.mark.parametrize("back", [None, "https://shop.example/thanks"])
def test_a_link_is_paid_whole_and_at_once_and_messages_nobody(fake, back):
    sent = fake.pages[open_page(connect(fake, return_url=back)).url].parameters
    assert not any([sent["accept_partial"], sent["reminder_enable"], *sent["notify"].values()])
    display = sent["options"]["checkout"]["config"]["display"]
    assert display["preferences"] == {"show_default_blocks": False}
    assert sent.get("callback_url") == back


def test_one_key_opens_one_page(fake, provider):
    order = new_order()
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: open_page(provider, order), range(8)))) == 1
    assert len(fake.links) == 1


@pytest.mark.parametrize("status", [500, 504])
def test_a_page_and_a_refund_whose_answers_failed_are_found_again(fake, provider, status):
    def second_try(call, *arguments):
        fake.after = lambda _: status
        assert not failure_of(call, *arguments).permanent
        fake.after = lambda _: None
        return call(*arguments)

    page = second_try(open_page, provider, new_order())
    refund = second_try(provider.refund, new_key(), fake.pay(page.url))
    assert (fake.links, [each.id for each in fake.refunds]) == ([page.url], [refund.id])


@only_stripe
def test_a_key_with_other_parameters_is_refused(fake, provider):
    order = new_order()
    open_page(provider, order)
    error = failure_of(open_page, provider, order._replace(amount=1))
    assert error.permanent and "idempotency_error" in str(error)


def test_a_page_that_would_expire_too_soon_is_refused_for_good(fake, provider):
    order = new_order(expires_at=datetime.now(UTC) + timedelta(minutes=14))
    assert failure_of(open_page, provider, order).permanent
    assert not fake.links


def test_a_page_still_opens_four_minutes_late_and_with_a_long_description(fake, provider):
    fake.now = lambda: datetime.now(UTC) + timedelta(minutes=4)
    assert fake.is_open(open_page(provider, new_order(description="é&=" * 1000)).url)


def test_closing_says_how_the_page_stands(fake, provider):
    unpaid, paid, expired = (open_page(provider) for _ in range(3))
    charge = fake.pay(paid.url)
    fake.expire(expired.url)
    pages = [provider.close_page(page.id) for page in (unpaid, unpaid, expired, paid)]
    assert all(page.closed for page in pages)
    assert [page.charges for page in pages] == [(), (), (), (Charge(charge, 2500, "EUR"),)]
    assert heard(fake, provider) == [pages[3], pages[2], pages[0]]
    with pytest.raises(ValueError):
        fake.pay(unpaid.url)


def test_a_page_expires_by_itself_and_a_late_payment_is_still_told(fake, provider):
    page = open_page(provider)
    fake.now = lambda: datetime.now(UTC) + timedelta(minutes=36)
    assert [(news.closed, news.charges) for news in heard(fake, provider)] == [(True, ())]
    charge = Charge(fake.pay(page.url, late=True), 2500, "EUR")
    assert heard(fake, provider)[0].charges == provider.page(page.id).charges == (charge,)


@only_stripe
def test_a_session_that_is_complete_but_unpaid_has_no_charge_until_it_settles(fake, provider):
    page = open_page(provider)
    fake.complete_unpaid(page.url)
    assert (
        heard(fake, provider) == [provider.page(page.id)] == [PageNews(page.key, page.id, "", True)]
    )
    charge = fake.pay(page.url, late=True)
    assert heard(fake, provider)[0].charges[0].id == charge


@only_razorpay
@pytest.mark.parametrize("told", [True, False])
def test_every_captured_payment_is_read_even_if_the_link_keeps_quiet(fake, provider, told):
    fake.links_tell_of_late_payments = told
    page = open_page(provider)
    fake.expire(page.url)
    charges = [fake.pay(page.url, late=True) for _ in range(2)]
    fake.links_tell_of_late_payments = False
    fake.pay(page.url, late=True)
    fake.charges[-1].state = "authorized"
    assert [charge.id for charge in provider.page(page.id).charges] == charges


@pytest.mark.parametrize(
    ("name", "currency", "ours", "theirs"),
    [
        ("stripe", "JPY", 500, 500),
        ("stripe", "ISK", 500, 50000),
        ("stripe", "MGA", 50000, 500),
        ("stripe", "HUF", 50050, 50050),
        ("stripe", "KWD", 5120, 5120),
        ("razorpay", "ISK", 500, 500),
        ("razorpay", "MGA", 50050, 50050),
    ],
)
def test_amounts_are_converted_both_ways(fake, provider, currency, ours, theirs):
    charge = fake.pay(open_page(provider, new_order(amount=ours, currency=currency)).url)
    assert fake.charges[0].amount == theirs
    assert heard(fake, provider)[0].charges == (Charge(charge, ours, currency),)
    assert provider.refund(new_key(), charge).amount == ours


@pytest.mark.parametrize(
    ("name", "currency"),
    [("stripe", "UGX"), ("stripe", "IQD"), ("stripe", "MGA"), *((each, "KWD") for each in FAKES)],
)
def test_a_price_that_cannot_be_sent_exactly_is_refused(provider, currency):
    error = failure_of(provider.parameters, new_order(amount=5125, currency=currency))
    assert error.permanent and currency in str(error)


@pytest.mark.parametrize("end", ["succeeded", "failed"])
def test_a_refund_is_made_once_and_followed_to_its_end(fake, provider, end):
    key, charge = new_key(), new_charge(fake, provider)
    with ThreadPoolExecutor(4) as pool:
        [refund] = set(pool.map(lambda _: provider.refund(key, charge), range(4)))
    assert refund == RefundNews(key, refund.id, charge, 2500, "pending")
    assert heard(fake, provider) == [refund]
    fake.settle_refund(refund.id, end)
    fake.forget_keys()
    ended = RefundNews(key, refund.id, charge, 2500, end)
    assert {*heard(fake, provider), provider.refund_news(refund.id)} == {ended}
    assert provider.refund(key, charge) == ended
    assert len(fake.refunds) == 1


def test_a_new_key_refunds_again_only_after_a_failure(fake, provider):
    charge = new_charge(fake, provider)
    first = provider.refund(new_key(), charge)
    assert provider.refund(new_key(), charge) == first
    fake.settle_refund(first.id, "failed")
    assert provider.refund(new_key(), charge).id == fake.refunds[1].id


@pytest.mark.parametrize("racing", [False, True])
def test_a_refund_by_hand_stands_for_ours(fake, provider, racing):
    charge = new_charge(fake, provider)
    if racing:
        fake.before = lambda _: fake.refund_by_hand(charge)
    else:
        fake.refund_by_hand(charge)
    news = provider.refund(new_key(), charge)
    assert heard(fake, provider) == [news]
    assert news == RefundNews("", fake.refunds[0].id, charge, 2500, "pending")


def test_after_a_part_was_refunded_by_hand_the_rest_is(fake, provider):
    charge = new_charge(fake, provider)
    fake.refund_by_hand(charge, 1000)
    assert provider.refund(new_key(), charge).amount == 1500


@only_razorpay
def test_a_part_refunded_at_the_same_moment_only_delays_the_rest(fake, provider):
    key, charge = new_key(), new_charge(fake, provider)
    fake.before = lambda _: fake.refunds or fake.refund_by_hand(charge, 1000)
    assert not failure_of(provider.refund, key, charge).permanent
    assert provider.refund(key, charge).amount == 1500


def test_a_refused_refund_is_not_mistaken_for_an_earlier_part(fake, provider):
    charge = new_charge(fake, provider)
    fake.refund_by_hand(charge, 1000)
    fake.before = lambda _: 400
    assert failure_of(provider.refund, new_key(), charge).permanent


@only_stripe
@pytest.mark.parametrize(
    ("theirs", "ours"), [("requires_action", "pending"), ("canceled", "failed")]
)
def test_stripes_other_refund_states(fake, provider, theirs, ours):
    refund = provider.refund(new_key(), new_charge(fake, provider))
    fake.settle_refund(refund.id, theirs)
    assert provider.refund_news(refund.id).state == ours


def test_only_a_definite_refusal_is_permanent_and_nothing_is_retried_or_quoted(fake, provider):
    page = open_page(provider)
    answers = [400, 401, 403, 408, 409, 429, 500, 503]
    answers += [Answer(404, b"<html>Ada"), Answer(200, b"Ada"), Answer(200, {}), Answer(200, [])]
    answers += [Answer(400, {"error": "Ada Buyer"}), Answer(400, {"error": {"code": "Ada Buyer"}})]
    for answer in answers:
        fake.before, fake.calls = lambda _, answer=answer: answer, []
        error = failure_of(provider.page, page.id)
        assert (error.permanent, fake.calls) == (answer == 400, ["read"]), answer
        assert "Ada" not in "".join(traceback.format_exception(error))


def test_a_wait_that_is_asked_for_is_passed_on(fake, provider):
    fake.before = lambda _: Answer(429, {"error": {}}, (("Retry-After", "7"),))
    assert failure_of(open_page, provider).retry_after == 7


@only_razorpay
def test_a_wrong_key_is_not_permanent_even_as_a_400(fake, provider):
    error = {"code": "BAD_REQUEST_ERROR", "description": "The api key provided is invalid"}
    fake.before = lambda _: Answer(400, {"error": error})
    assert not failure_of(open_page, provider).permanent


def test_silence_is_not_permanent(fake):
    over = Event()
    fake.before = lambda _: over.wait(30)
    error = failure_of(open_page, connect(fake, timeout_seconds=0.05))
    over.set()
    assert not error.permanent


def test_a_redirect_is_not_followed(name, fake, provider):
    with running_fake(name) as other:
        fake.before = lambda _: Answer(307, {}, (("Location", f"{other.url}/v1/refunds"),))
        assert not failure_of(open_page, provider).permanent
        assert not other.requests


@only_stripe
def test_the_sdk_sends_no_telemetry_and_logs_no_answer(fake, provider, caplog):
    caplog.set_level(logging.DEBUG)
    fake.before = lambda _: Answer(400, {"error": {"message": "Ada"}}, (("Request-Id", "req_1"),))
    for _ in range(2):
        failure_of(open_page, provider)
    assert "telemetry" not in str(fake.requests[-1].headers).lower()
    assert "Ada" not in caplog.text


def test_a_webhook_needs_our_secret_and_its_own_body(fake, provider):
    fake.pay(open_page(provider).url)
    [(body, headers)] = fake.take_events()
    assert provider.event(body, headers).id.startswith("evt_")
    for reader, *webhook in [
        (provider, body.replace(b"2500", b"2501"), headers),
        (provider, body, {}),
        (connect(fake, webhook_secret="whsec_other"), body, headers),
        (connect(fake, webhook_secret=None), body, headers),
    ]:
        with pytest.raises(BadWebhook):
            reader.event(*webhook)


@only_stripe
def test_an_old_signature_is_refused(fake, provider):
    with pytest.raises(BadWebhook):
        provider.event(*fake.sign(b'{"id": "evt_1", "type": "payout.paid"}', age=301))


@only_razorpay
@pytest.mark.parametrize("id_", [None, "a\0b"])
def test_an_event_without_a_usable_id_is_known_by_its_body(fake, provider, id_):
    body = b'{"event": "payout.processed"}'
    assert provider.event(*fake.sign(body, id_)) == (sha256(body).hexdigest(), None)


def test_other_events_in_the_account_bring_no_news(fake, provider):
    fake.pay(open_page(provider, new_order(key="another-shop-17")).url)
    assert heard(fake, provider) == [None]
    unused = b'{"id": "evt_1", "type": "payout.paid", "event": "payout.processed"}'
    assert provider.event(*fake.sign(unused)).news is None


def test_whatever_else_comes_is_a_bad_webhook(name, fake, provider):
    kinds = import_module(f"connectors.payments.{name}").EVENTS
    hollow = [json.dumps({"id": "e", "type": kind, "event": kind}).encode() for kind in kinds]
    for body in [*hollow, b"", b"\xff", b"[]", b"null", b"{}", b"[" * 100_000]:
        with pytest.raises(BadWebhook):
            provider.event(*fake.sign(body))

    @settings(max_examples=50)
    @given(st.binary(), st.sampled_from(["", "t=", "t=1,v1="]), st.text(st.characters()))
    def unsigned(body, start, rest):
        headers = dict.fromkeys(("stripe-signature", "x-razorpay-signature"), start + rest)
        with pytest.raises(BadWebhook):
            provider.event(body, headers)

    unsigned()


def test_the_doctor_reads_once_and_names_the_kind_of_key(name, fake, provider):
    key, webhooks = provider.examine()
    assert key.ok and "a test key" in key.text and webhooks.ok
    assert [request.method for request in fake.requests] == ["GET"]
    wrong = connect(fake, secret_key="sk_test_mistyped", webhook_secret=None).examine()
    assert [finding.ok for finding in wrong] == [False, False]
    assert "does not accept the key" in wrong[0].text and "mistyped" not in str(wrong)
    fake.key, fake.SETTINGS = "rk_live_1", fake.SETTINGS | {"key_id": "rzp_live_1"}
    assert "a live key" in connect(fake).examine()[0].text


@pytest.mark.parametrize(
    ("name", "setting", "value"),
    [
        ("stripe", "return_url", ""),
        ("stripe", "secret_key", "pk_test_hidden"),
        ("stripe", "webhook_secret", "whsec_hidden\n"),
        ("razorpay", "key_id", ""),
        ("razorpay", "secret_key", "hidden "),
    ],
)
def test_settings_that_cannot_work_are_refused(fake, setting, value, monkeypatch, tmp_path):
    monkeypatch.setenv("SHIFTLOCK_HOME", str(tmp_path))
    for variable in fake.environment.items():
        monkeypatch.setenv(*variable)
    assert load_settings().payments == PaymentSettings(**fake.settings)
    monkeypatch.setenv(f"SHIFTLOCK_PAYMENTS_{setting.upper()}", value)
    with pytest.raises(ShiftlockError, match=setting) as raised:
        load_settings()
    assert "hidden" not in str(raised.value)


@only_stripe
def test_without_the_sdk_the_error_says_what_to_install(fake, monkeypatch):
    monkeypatch.setitem(sys.modules, "stripe", None)
    monkeypatch.delitem(sys.modules, "connectors.payments.stripe", raising=False)
    with pytest.raises(ShiftlockError, match=r"extra \[stripe\]"):
        connect(fake)
