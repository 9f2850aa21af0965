from evenside.tasks import imports, receipts, sending

__all__ = ["imports", "receipts", "sending"]
