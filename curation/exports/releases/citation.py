"""How to cite a release."""

from curation.exports.models import Release

_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)


def citation(release: Release) -> str:
    return (
        f"{release.author.rstrip('.')}. ({release.released_on.year}). "
        f"{release.title} (Release {release.number}) [Data set]. {release.url}"
    )


def bibtex(release: Release) -> str:
    """Semicolons part the authors. A name with no comma is kept whole, as an organisation's should be."""
    names = filter(None, (name.strip().translate(_LATEX) for name in release.author.split(";")))
    fields = {
        "author": " and ".join(name if name.count(",") == 1 else f"{{{name}}}" for name in names),
        "title": f"{{{release.title.translate(_LATEX)}}}",
        "year": release.released_on.year,
        "note": f"Release {release.number}, {release.released_on}. {release.licence}",
        "url": release.url,
    }
    return f"@misc{{{release.name},\n" + "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items()) + "}\n"
