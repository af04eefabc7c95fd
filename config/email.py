from pydantic import BaseModel


class EmailSettings(BaseModel, frozen=True, extra="forbid"):
    pass
