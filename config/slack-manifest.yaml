# Paste this into "Create New App" > "From a manifest". See docs/slack.md.
display_information:
  name: Shiftlock
  description: Take, drop and swap shifts in your own words.
features:
  app_home:
    home_tab_enabled: false
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: Shiftlock
    always_online: true
  shortcuts:
    - name: Pass to Shiftlock
      type: message
      callback_id: pass_on
      description: Handle this as its author's request
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - channels:history
      - channels:read
      - chat:write
      - commands
      - groups:history
      - groups:read
      - im:history
      - im:read
      - im:write
      - users:read
      - users:read.email
settings:
  event_subscriptions:
    bot_events:
      - app_mention
      - message.channels
      - message.groups
      - message.im
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
