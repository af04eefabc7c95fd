"""What only Slack says to staff. The rest is in `domain.replies`, and the cards have their own."""

# Messages
EDIT_NOTED = "Editing a message changes nothing. To change your request, send a new message."
SEALED = "You have a message about your shifts."
SEALED_WITHOUT_LINK = f"{SEALED} Its details can't be sent here, so please ask the coordinator."

# Links and buttons
OPEN_MESSAGE = "Open the message"
OPEN_CONFIRMATION = "Open the confirmation and its calendar entry"
OPEN_PAYMENT = "Open the payment page"
YES, NO, NONE_OF_THESE = "Yes", "No", "None of these"
YOUR_ANSWER = "Your answer: {word}."
OVERRIDE = "Override the rule"

# The shortcut, and what is for managers
PASSED_ON = "Passed on. Its author gets the answer, or the coordinator if it is unclear."
ALREADY_HAVE_IT = "I already have that message, so nothing more has happened."
MANAGERS_ONLY = "Only a manager can do that, so nothing has changed."
NOT_A_COLLEAGUES = "Only a colleague's own message can be passed on, so nothing has changed."
