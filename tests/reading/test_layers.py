import zlib

import pytest

from mod7sheets.reading import pdfium


@pytest.mark.parametrize(("key", "has_layers"), [(b"/OCProperties", True), (b"/Outlines", False)])
def test_layers_are_found_where_their_key_is_cut_between_pieces(monkeypatch, key, has_layers):
    monkeypatch.setattr(pdfium, "_PIECE_BYTES", 3)
    data = b"<</Type/ObjStm>>stream\n" + zlib.compress(b"<<%s 7 0 R>>" % key) + b"\nendstream"
    assert key not in data
    assert pdfium.Pdf([], data).has_layers is has_layers
