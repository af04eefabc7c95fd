"""Where capacity is short, from the same views as `shiftlock report`."""

from calendar import day_name
from datetime import datetime, timedelta
from math import ceil

from fastapi import APIRouter, Response

from connectors.database import views
from shiftlock.desk.visit import Asked, Visiting
from shiftlock.desk.week import Day

SHADES = 5
TOP = 6
AHEAD = timedelta(days=7)
router = APIRouter()


@router.get("/demand")
def demand(
    visit: Visiting,
    first: Day = None,
    last: Day = None,
    role: Asked = "",
    location: Asked = "",
) -> Response:
    last = last or visit.house.day_of(visit.now) + AHEAD
    wanted = views.Filter(first or last - timedelta(days=27), last, role, location)
    found = views.demand(visit.store, wanted, TOP)
    hours, most = [hour for _, hour in found.heat], max(found.heat.values(), default=1)
    return visit.page(
        "demand",
        wanted=wanted,
        found=found,
        hours=range(min(hours, default=0), max(hours, default=0) + 1),
        busy_hours=set(hours),
        shade=lambda lost: ceil(SHADES * lost / most),
        weekdays=dict(enumerate(day_name, 1)),
        moment=datetime.fromisoformat,
    )
