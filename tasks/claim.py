import logging
from collections.abc import Sequence
from itertools import takewhile

from connectors.database.engine import DatabaseUnavailable
from domain import deciding
from domain.requests import Understood
from tasks.batch import Batch
from tasks.failures import describe

log = logging.getLogger(__name__)


def claim(batch: Batch) -> Batch:
    """Decide each message in turn, in the lane. One that keeps failing goes to review."""
    if batch.understood and not _try_deciding(batch, batch.understood):
        for each in batch.understood:
            if not _try_deciding(batch, [each]):
                _decide(batch, [Understood(each.message, each.sender, "unclear", doubt="failed")])
    return batch


def _try_deciding(batch: Batch, understood: Sequence[Understood]) -> bool:
    try:
        _decide(batch, understood)
    except DatabaseUnavailable:
        raise
    except Exception as error:
        log.error("Deciding from message %s failed: %s", understood[0].message.id, describe(error))
        return False
    return True


def _decide(batch: Batch, understood: Sequence[Understood]) -> None:
    by_id = {each.message.id: each for each in understood}
    with batch.store.lane(rush=len(by_id) > 1 or batch.store.is_in_a_rush) as board:
        # People or rules that have changed since the reading call for a new one.
        if board.house.revision != batch.house.revision:
            return
        # Another worker may have got further. The line stops at the first message not read here.
        waiting = board.records.undecided(len(by_id))
        line = [by_id[id_] for id_ in takewhile(by_id.__contains__, waiting)]
        deciding.read_ahead(board, line)
        outcomes = [deciding.decide(board, each).outcome for each in line]
    batch.outcomes.update(outcomes)
    batch.needs_provider |= bool(board.till.changed)
