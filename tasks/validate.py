import logging

from domain import validation
from domain.house import House
from domain.messages import Message
from domain.reading.meaning import Reading, unclear
from domain.requests import Understood
from tasks.batch import Batch
from tasks.failures import describe

log = logging.getLogger(__name__)


def validate(batch: Batch) -> Batch:
    """Resolve what no booking can change: the sender, the days and the names."""
    read = zip(batch.messages, batch.readings, strict=False)
    batch.understood = [understand(message, reading, batch.house) for message, reading in read]
    return batch


def understand(message: Message, reading: Reading, house: House) -> Understood:
    try:
        return validation.validate(message, reading, house)
    except Exception as error:
        log.error("Message %s could not be validated: %s", message.id, describe(error))
        return validation.validate(message, unclear("failed"), house)
