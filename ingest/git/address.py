"""A repository's URL, with its credentials kept apart."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

# https://github.com/kubernetes/kubernetes, git@github.com:kubernetes/kubernetes.git
_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*://|\w[\w.-]*@[\w.-]+:")
# Up to the last @, since people paste passwords without escaping them.
_USER = re.compile(r"(?P<scheme>[^:/]+://)(?P<user>.*)@(?P<rest>.*)", re.DOTALL)
_QUERY = re.compile(r"[?#].*", re.DOTALL)
_SHORTEST_SECRET = 4


def is_url(text: str) -> bool:
    return bool(_URL.match(text))


@dataclass(frozen=True)
class Address:
    """
    >>> Address("https://ci:s3cret@example.com/k.git").public
    'https://example.com/k.git'
    """

    private: str = field(repr=False)

    @property
    def public(self) -> str:
        """What may be shown and stored."""
        match = self._user
        if not match:
            return _QUERY.sub("", self.private)
        login = f"{match['user'].partition(':')[0]}@" if "ssh" in match["scheme"] else ""
        return f"{match['scheme']}{login}{_QUERY.sub('', match['rest'])}"

    def scrubbed(self, message: str) -> str:
        """Git's words without the credentials, of which it may quote any piece."""
        message = message.replace(self.private, self.public)
        user = self._user["user"] if self._user else ""
        query = "".join(_QUERY.findall(self.private))
        pieces = re.split(r"[:/@?#&=]", f"{user}:{unquote(user)}:{query}")
        secrets = {p for p in pieces if len(p) >= _SHORTEST_SECRET and p not in self.public}
        for secret in sorted(secrets, key=len, reverse=True):
            message = message.replace(secret, "***")
        return message

    @property
    def _user(self) -> re.Match[str] | None:
        return None if self.private.startswith("file:") else _USER.fullmatch(self.private)
