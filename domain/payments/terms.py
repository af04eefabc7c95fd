"""Which deals money has a say in."""

from domain.board import Board
from domain.deals import Deal
from domain.payments.till import Payment
from domain.schedule import Shift


def to_pay_for(board: Board, deal: Deal) -> Shift | None:
    """The seat that the asker would have to buy. Whoever a manager assigns pays nothing."""
    for action in () if deal.paid else deal.actions:
        own = action.person == deal.asker and action.colleague is None
        if own and action.verb in ("take", "swap"):
            wanted = board.shift(action.for_shift or action.shift)
            left = board.shift(action.shift) if action.for_shift else None
            if wanted.cost and not (left and board.till.payment_for(action.person, left)):
                return wanted
    return None


def given_up(board: Board, deal: Deal) -> list[Payment]:
    """The payments for the seats that someone asks to drop, swap or give."""
    leaving = (action for action in deal.actions if action.verb != "take")
    paid = (board.till.payment_for(each.person, board.shift(each.shift)) for each in leaving)
    return list(filter(None, paid))


def is_for_coordinator(board: Board, deal: Deal) -> bool:
    traded = (m.shift for a in deal.actions if a.colleague is not None for m in a.moves)
    return bool(given_up(board, deal)) or any(
        board.shift(id_).cost or board.till.payments_on(board.shift(id_)) for id_ in traded
    )
