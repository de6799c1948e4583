"""Nothing that anybody types pings, becomes markup, or is too long to send."""

import re

HOSTILE = "@everyone <@&1> <@2> **bold** ||spoiler|| [a](https://example.org/a_b) `code` # x"


def sent(server):
    for request in server.env.http_requests:
        body = request.json if isinstance(request.json, dict) else {}
        if "content" in (message := body.get("data") or body):
            yield message


def test_no_text_pings_or_becomes_markup(empty):
    jo, sam, name = empty.storyteller, empty.sam, "@here **Rook**"
    jo.slash("fight", title=HOSTILE)
    jo.slash("seat", member=sam.actor, player="__Sam__ @everyone")
    jo.do(f'character "{name}": vampire, player "__Sam__ @everyone"', "character Thug: mortal")
    jo.do("turn", f'note "{HOSTILE}"')
    sam.do(f'"{name}" says "{HOSTILE}"', f'"{name}" attacks Thug')
    jo.press("Resolve")
    jo.press("Roll for the slow")
    sam.slash("dispute", roll=next(iter(sam.complete("dispute", "roll"))), reason=HOSTILE)
    jo.do("end")
    for command in ("sheet", "audit", "recap"):
        sam.slash(command)
    sam.slash("do", line=HOSTILE)
    jo.slash("recap").press("Post it")
    messages = list(sent(empty))
    assert sum("spoiler" in each["content"] for each in messages) > 8
    for message in messages:
        assert message["allowed_mentions"] == {"parse": []}
        bare = re.sub(r"\\.|<https://\S+?>", "", message["content"])
        assert not re.search(r"@everyone|@here|<@|\*\*(bold|Rook)|__|\|\||\]\(|`", bare), bare


def test_a_crowd_and_a_long_note_fit(server):
    jo = server.storyteller
    jo.do('character "Shambling thing from the river" x90: mortal, side gang')
    jo.do(f"note {'_x_ ' * 490}", "go")
    assert "more lines" in server.tracker
    assert "".join(server.public).count(r"\_x\_") == 490
    everybody = jo.slash("sheet")
    whole = everybody.text + "".join(
        server.wait(each.read()).decode() for each in everybody.messages[-1].attachments
    )
    assert "river 90" in whole
    assert "Every Shambling thing from the river" in jo.press("Declare").labels
