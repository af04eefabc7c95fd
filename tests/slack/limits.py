"""The sizes that Slack documents for a post."""


def is_valid_post(post):
    blocks = post.get("blocks") or []
    return 0 < len(post["text"]) <= 40_000 and len(blocks) <= 50 and all(map(_is_valid, blocks))


def _is_valid(block):
    if block["type"] == "section":
        return 0 < len(block["text"]["text"]) <= 3_000
    elements = block["elements"]
    options = [element.get("options", []) for element in elements]
    labels = [e.get("text") or e["placeholder"] for e in elements]
    labels += [option["text"] for menu in options for option in menu]
    return (
        0 < len(elements) == len({element["action_id"] for element in elements}) <= 25
        and all(len(menu) <= 100 for menu in options)
        and all(label["type"] == "plain_text" and 0 < len(label["text"]) <= 75 for label in labels)
    )
