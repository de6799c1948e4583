import pytest

from combatlog.importers.markup import divs_of_class, fragment
from combatlog.importers.record import Unreadable


def said(page):
    return [message.text() for message in divs_of_class(page, "message")]


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ("", []),
        ("a\nb &amp; <b>c</b>d", ["a b & cd"]),
        ("<p>a<p>b<br>c", ["a", "b", "c"]),
        ("<table><tr><td>a<td>b<tr><td>c</table>d", ["a b", "c", "d"]),
        ("a<script>b</script><!-- c --><style>d</style>e", ["ae"]),
        ('a<div class="x aside">b<i>c</i></div>d', ["ad"]),
        ("1 < 2, Zoë \ud83d", ["1 < 2, Zoë ?"]),
        ("a</div></body></html>b", ["ab"]),
    ],
)
def test_the_words_are_those_that_a_browser_shows(html, lines):
    assert fragment(html).lines("aside") == lines


def test_a_message_that_was_left_open_ends_where_the_next_begins():
    page = '<html><div class="message">a<div class="message"><div>b<div class="message">c</html>'
    assert said(page) == ["a", "b", "c"]


@pytest.mark.parametrize("read", [said, fragment])
def test_what_is_too_deep_to_be_read_whole_is_refused(read):
    with pytest.raises(Unreadable, match="left open"):
        read("<html>" + '<div class="message">a' * 5000 + "</html>")


def test_a_message_in_a_script_or_a_comment_is_none():
    unseen = '<div class="message">no</div>'
    assert said(f'<script>{unseen}</script><!--{unseen}--><div class="message">é</div>') == ["é"]


def test_a_long_page_is_read_whole():
    page = "".join(f'<div class="message"><b>{n}</b> née</div>' for n in range(20_000))
    assert said(page) == [f"{n} née" for n in range(20_000)]


@pytest.mark.parametrize("page", ['\n<div class="message">a', '<html>\n<div class="x">a</div>'])
def test_a_page_that_is_cut_off_is_refused(page):
    with pytest.raises(Unreadable, match="cut off"):
        said(page)
