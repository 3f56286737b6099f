# Settings for A Year at Fort Talbot. Any of them may be left blank, or changed in mid-game.

# Each commander's mail address, or `built-in` for a computer player.
players:
  garrison: built-in
  native: built-in

# The address that the game sends from and players reply to.
from: referee@example.org

# Your own address, if it is not the one above. The game writes to you there,
# and orders that you forward from it count as the player's own.
referee:

# If you play too, name your commander. Nobody else's orders or secrets are then shown to you.
seat:

# When orders are due, for `galloper tick`: `Sunday 20:00`, `Wed, Sun 20:00`, `daily 8pm`, or
# `3 days` after the dispatches go out. Left blank, a turn waits until all orders are in.
deadline:

# Dates for single turns, one an indented line, such as `4: 2027-02-01 20:00`.
deadline_for_turn:

# The time zone of those deadlines, such as Europe/London. Left blank, it is this computer's.
time_zone:

# How long before a deadline to remind those who owe orders.
remind: [24 hours]

# For a player who misses a deadline: `standing orders`, or `built-in` to have them given for him.
silent: standing orders

# Whether dispatches wait until you have read them and run `galloper approve`.
approve: false

# The mail account. Without one, send the .eml files in reports/ yourself.
# Fill in `provider` or the two hosts, then try it with `galloper check-mail`.
mail:
  # gmail, fastmail or outlook.
  provider:
  # Other servers. `security` is tls or starttls, and goes by the port if left blank.
  imap:
    host:
    port:
    security:
  smtp:
    host:
    port:
    security:
  # The name to log in with, if it is not the `from` address.
  user:
  # The password is never kept here. It is read from the variable GALLOPER_PASSWORD,
  # unless you name another variable, or a command that prints it.
  password_env:
  password_command:
  # The same for an OAuth2 token, which Outlook.com needs in place of a password.
  token_env:
  token_command:
  # The folder that orders arrive in, if it is not INBOX.
  folder:
  # A PEM file of certificate authorities to trust besides the usual ones.
  ca_file:
  # How long to wait for a server, if not 30 seconds.
  timeout:
