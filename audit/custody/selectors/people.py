"""Whether a name in the log is this account's."""

from audit.core.models import Account
from games.log.vocabulary import id_key


def id_of(account: Account) -> str:
    """As the log names them."""
    return account.staff.code if account.staff else account.username


def keys_of(account: Account) -> set[str]:
    return {id_key(account.username), id_key(id_of(account))}


def is_among(account: Account, *names: str) -> bool:
    return not keys_of(account).isdisjoint(map(id_key, names))


def are_one_person(name: str, other: str) -> bool:
    """Someone's user name and their staff id are one person too."""
    keys = {id_key(name), id_key(other)}
    with_two_names = Account.objects.exclude(staff=None).select_related("staff")
    return len(keys) == 1 or any(keys == keys_of(account) for account in with_two_names)
