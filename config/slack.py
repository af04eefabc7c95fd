from pydantic import BaseModel


class SlackSettings(BaseModel, frozen=True, extra="forbid"):
    pass
