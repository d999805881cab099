import pytest

from ingest.git.address import Address, is_url


@pytest.mark.parametrize(
    ("given", "public"),
    [
        ("https://s3cret@example.com/k.git", "https://example.com/k.git"),
        ("https://me:s3cret/with@signs@example.com/k", "https://example.com/k"),
        ("https://example.com/k?token=s3cret", "https://example.com/k"),
        ("ssh://git:s3cret@example.com/k", "ssh://git@example.com/k"),
        ("git@example.com:k/k.git", "git@example.com:k/k.git"),
        ("file:///srv/me@home/k", "file:///srv/me@home/k"),
    ],
)
def test_credentials_are_kept_apart(given, public):
    address = Address(given)
    assert is_url(given)
    assert address.public == public
    assert "s3cret" not in repr(address) + address.scrubbed(f"fatal: {given[8:]}")


@pytest.mark.parametrize("path", ["kubernetes", "../a@b", "--upload-pack=x@y:z", "ext::sh -c x"])
def test_what_is_no_url(path):
    assert not is_url(path)
