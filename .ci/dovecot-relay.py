"""Delivers what Dovecot's submission service relays: dovecot-relay.py PORT MAILDIRS."""

import mailbox
import os
import signal
import sys
from pathlib import Path

from aiosmtpd.controller import Controller

PORT, MAILDIRS = int(sys.argv[1]), Path(sys.argv[2])


class Delivery:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in os.listdir(MAILDIRS):
            return "550 5.1.1 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        for address in envelope.rcpt_tos:
            mailbox.Maildir(MAILDIRS / address).add(envelope.content)
        return "250 OK"


Controller(Delivery(), hostname="127.0.0.1", port=PORT, server_hostname="localhost").start()
if os.getuid() == 0:
    # Dovecot must be able to read and move what is delivered.
    os.setuid(MAILDIRS.stat().st_uid)
signal.pause()
