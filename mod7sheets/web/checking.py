"""The page's last box: checking the files that players have sent back."""

from ..errors import InputError
from ..inputs import File
from ..jobs.verify import describe, verify
from ..printing.pictures import as_png
from ..reading.loading.files import Pack, open_file
from ..sheets.records.record import digest
from .answers import Answer, Check
from .form import Fault, Form, FormError

MOST_PICTURES = 8  # of one file. Each takes a second to make in a browser.


def check_returned(form: Form) -> Answer:
    """Compare each returned file with the open pack, and with the seed if one is typed."""
    files = form.files("returned")
    seed = form["makers_seed"] or None
    form.check()
    if not files:
        raise FormError(Fault("Choose the PDFs that were sent back.", "returned"))
    makers_pack = form.pack() if form.files("pack") else None
    checks = []
    for file in files:
        # To compare a PDF with a pack that was made from it would prove nothing.
        is_the_pack = digest(file.content) == form["opened_from"]
        checks.append(_check_file(file, None if is_the_pack else makers_pack, seed))
    return Answer(checks=checks)


def _check_file(file: File, makers_pack: Pack | None, seed: str | None) -> Check:
    if not file.name.lower().endswith(".pdf") and b"%PDF" not in file.content[:1024]:
        advice = "this box takes only the PDFs that players have sent back"
        if file.name.lower().endswith(".zip"):
            advice += ", so unpack any zip of them first"
        return Check(file.name, "unchecked", f"Not a PDF, and not checked; {advice}.")
    try:
        verdict = verify(open_file(file), makers_pack, seed, MOST_PICTURES)
    except InputError as error:
        return Check(file.name, "unchecked", str(error))
    report = describe(
        verdict,
        has_copy=bool(makers_pack),
        has_seed=bool(seed),
        how_to_compare="open your own pack above, or type the seed",
    )
    pictures = [(picture.caption, as_png(picture)) for picture in verdict.pictures]
    if verdict.differences:
        return Check(file.name, "changed", report.outcome, report.details, pictures)
    if makers_pack or seed:
        return Check(file.name, "ok", report.outcome, report.details, pictures)
    return Check(file.name, "unchecked", report.outcome, report.details, pictures)
