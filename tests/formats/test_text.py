import pytest

from bloodied.formats.text import MAX_BYTES, decode, read_bytes, read_text
from bloodied.model.errors import BadInput


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    text = "Zoë’s Épée\nHit: a –2 penalty\n"
    (tmp_path / "card").write_bytes(text.replace("\n", line_end).encode(encoding))
    assert read_text(tmp_path / "card") == text


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent", "no such file"), ("", "folder"), ("huge", "over the limit"), ("blob", "not text")],
)
def test_what_cannot_be_read_is_refused_with_the_cause(tmp_path, name, cause):
    (tmp_path / "huge").write_bytes(b"a" * (MAX_BYTES + 1))
    (tmp_path / "blob").write_bytes(b"\0\0\0\0\x81\x01\x02")
    with pytest.raises(BadInput, match=cause):
        read_text(tmp_path / name)


def test_a_map_may_be_bigger_than_other_files(tmp_path):
    path = tmp_path / "big"
    path.write_bytes(b'{"image": "' + b"A" * MAX_BYTES)
    assert len(read_bytes(path)) > MAX_BYTES


@pytest.mark.parametrize("name", ["腑牢堕负", "Zoë", "Ðæl’s"])
def test_valid_utf_8_is_never_taken_for_another_encoding(name):
    text = f"Not in Core,Source,Name,Action\n0,Basic,{name},Standard\n"
    assert decode(text.encode(), "sheet") == text


def test_an_accent_is_the_same_however_it_is_composed():
    assert decode("Zoe\u0308".encode(), "card") == "Zoë"
