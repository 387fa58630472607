"""What the product knows about English. Each judgement has its one home here."""
