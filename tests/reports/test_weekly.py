import json

import pytest

from flows.report import report_week
from tests.slack.conftest import slack as slack
from tests.slack.running import settle
from tests.slack.workspace import COORDINATORS


@pytest.mark.slack
@pytest.mark.parametrize("database", ["sqlite"])
def test_the_summary_is_posted_once_with_counts_and_no_names(open_shop, slack):
    shop = open_shop(slack=slack.settings())
    for name in ("ana", "ben", "cleo"):
        shop.say(name, "take SAT1")
    artifact = report_week(shop.store).contested
    report_week(shop.store)
    settle(shop)

    [post] = slack.posts(COORDINATORS)
    assert post.words.splitlines()[1:] == [
        "- 3 requests, 3 settled with no human",
        "- 1 contested shift, coming ones included",
        "- 2 lost claims, 2 with no seat since",
        "- 0 shifts started with a seat empty",
        "Most contested:",
        "- SAT1, 2031-03-08 07:00: 3 wanted 1 seat",
    ]
    assert [(row["shift"], row["lost"]) for row in artifact] == [("SAT1", 2)]
    for person in shop.store.house().people.values():
        assert person.name not in json.dumps(artifact) and person.email not in json.dumps(artifact)
