"""The releases that a visitor may type into a field for a version."""

from kb.render.site.site import Site


def write_versions(site: Site) -> None:
    """Other data names a release by its place in this list."""
    releases = [
        {
            "name": info.name,
            "listed": info.listed,
            "tree": info.checked_against,
            "complete": info.complete,
        }
        for info in site.base.releases
    ]
    distributions = [
        {"name": each.name, "release": each.release, "kubernetes": each.kubernetes}
        for each in site.base.distributions
    ]
    site.data("releases", {"releases": releases, "distributions": distributions})
