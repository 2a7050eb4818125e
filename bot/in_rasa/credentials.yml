bot.in_rasa.channel.GatewayChannel:
