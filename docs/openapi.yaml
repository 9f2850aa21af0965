openapi: 3.0.3
info:
  title: Evenside
  version: 0.2.0
  description: 'Games, ratings and fair teams for one league. Send `Authorization:
    Bearer KEY`.'
paths:
  /api/v1/leagues/{slug}/:
    get:
      operationId: league_retrieve
      description: The league, and what this key may do in it.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - league
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/League'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: league_partial_update
      description: Its name, its time zone and who may see it are for its owner, on
        its pages.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - league
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedLeagueChangeRequest'
            example:
              has_titles: false
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/League'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/cups/:
    get:
      operationId: cups_list
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - cups
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCupBriefList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: cups_create
      description: Start a cup. Each tie gets a lobby when it can be played, and that
        lobby's result moves it on.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - cups
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CupEntryRequest'
            example:
              name: Club cup
              format: knockout
              entrants:
              - - Ana
              - - Bo
              - - Cy
              - - Di
              create_players: true
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cup'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/cups/{id}/:
    get:
      operationId: cups_retrieve
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - cups
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cup'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: cups_partial_update
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - cups
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCupNameRequest'
            example:
              name: Winter cup
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cup'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: cups_destroy
      description: Its games stay, as any others.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - cups
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/cups/{id}/answer/:
    post:
      operationId: cups_answer_create
      description: Say what becomes of the ties that were played before a correction.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - cups
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CupAnswerRequest'
            example:
              replay: true
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cup'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/cups/{id}/award/:
    post:
      operationId: cups_award_create
      description: Give a walkover, or say who goes through from a level tie. It makes
        no game.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - cups
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AwardRequest'
            example:
              tie: 1
              winner: 1
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cup'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/cups/{id}/move/:
    post:
      operationId: cups_move_create
      description: Give a tie another day. Its own players may bring it forward to
        now.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - cups
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TieMoveRequest'
            example:
              tie: 1
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cup'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/cups/{id}/withdraw/:
    post:
      operationId: cups_withdraw_create
      description: What the entrant has played stands, and each tie that they have
        left is a walkover.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - cups
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WithdrawalRequest'
            example:
              seed: 4
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cup'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/discord/:
    get:
      operationId: discord_retrieve
      description: For what players may not even read.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - discord
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DiscordStatus'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/discord/bot/:
    patch:
      operationId: discord_bot_partial_update
      description: Turn the bot's duties on or off. Turning one on again tries again
        at once.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - discord
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedBotDutiesRequest'
            example:
              voice:
                is_on: false
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DiscordStatus'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/discord/claims/:
    get:
      operationId: discord_claims_list
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - discord
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDiscordClaimList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/discord/claims/{id}/:
    delete:
      operationId: discord_claims_destroy
      description: Reject the claim.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - discord
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/discord/claims/{id}/approve/:
    post:
      operationId: discord_claims_approve_create
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - discord
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/discord/deliveries/:
    get:
      operationId: discord_deliveries_list
      description: The last 30 days' announcements, newest first.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - discord
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDeliveryList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/discord/server/:
    post:
      operationId: discord_server_create
      description: Make the one-time code that binds a server.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - discord
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BindingCode'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: discord_server_destroy
      description: For what players may not even read.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - discord
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/discord/webhook/:
    put:
      operationId: discord_webhook_update
      description: Choose the channel for announcements. It is the first Discord one
        in `webhooks/`.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - discord
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookRequest'
            example:
              address: https://discord.com/api/webhooks/1/your-token
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DiscordStatus'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: discord_webhook_destroy
      description: For what players may not even read.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - discord
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/events/:
    get:
      operationId: events_list
      description: Everything that has changed in the league, in all of its modes,
        oldest first.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: action
        schema:
          type: string
        description: Actions or nouns, such as `game.recorded,lobby`.
      - name: after
        required: false
        in: query
        description: The `cursor` of the last answer. Left out, from the beginning.
        schema:
          type: integer
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - events
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedEventList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/exports/archive/:
    get:
      operationId: exports_archive_retrieve
      description: The whole league, without accounts or secrets. To restore it, upload
        it to an empty league.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - exports
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/exports/games/:
    get:
      operationId: exports_games_retrieve
      description: The mode's games file.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: file_format
        schema:
          enum:
          - csv
          - xlsx
          type: string
          default: csv
          minLength: 1
        description: |-
          * `csv` - csv
          * `xlsx` - xlsx
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - exports
      security:
      - key: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/exports/standings/:
    get:
      operationId: exports_standings_retrieve
      description: A write key acts as an organizer and a read key as a player; `On-Behalf-Of`
        narrows either.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: file_format
        schema:
          enum:
          - csv
          - xlsx
          type: string
          default: csv
          minLength: 1
        description: |-
          * `csv` - csv
          * `xlsx` - xlsx
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: query
        name: overall
        schema:
          type: boolean
          default: false
        description: All modes together.
      - in: query
        name: rank_by
        schema:
          type: string
          default: ''
        description: As in `table/`.
      - in: query
        name: season
        schema:
          type: integer
          maximum: 4611686018427387904
          minimum: 1
          format: int64
        description: Its id.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - exports
      security:
      - key: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/fairness/:
    get:
      operationId: fairness_list
      description: The verdict and the league's figures. `up_to_date` is false while
        a newer report is being made.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: query
        name: season
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: A season's id.
      - in: query
        name: since
        schema:
          type: string
          format: date
        description: The first day.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: until
        schema:
          type: string
          format: date
        description: The last day.
      tags:
      - fairness
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Fairness'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportUnderWay'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/fairness/csv/:
    get:
      operationId: fairness_csv_retrieve
      description: One table of the report, whole.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: query
        name: season
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: A season's id.
      - in: query
        name: since
        schema:
          type: string
          format: date
        description: The first day.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: table
        schema:
          type: string
          enum:
          - calibration
          - games
          - origins
          - periods
          - players
          - rounds
          - summary
          default: summary
      - in: query
        name: until
        schema:
          type: string
          format: date
        description: The last day.
      tags:
      - fairness
      security:
      - key: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportUnderWay'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/fairness/games/:
    get:
      operationId: fairness_games_list
      description: Each game's odds, best split, SBGF and margin, in played order.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: season
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: A season's id.
      - in: query
        name: since
        schema:
          type: string
          format: date
        description: The first day.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: until
        schema:
          type: string
          format: date
        description: The last day.
      tags:
      - fairness
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedReportGamePointList'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportUnderWay'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/fairness/players/:
    get:
      operationId: fairness_players_list
      description: The flagged first, then the most active. `never_with` and its flags
        are for organizers alone.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: season
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: A season's id.
      - in: query
        name: since
        schema:
          type: string
          format: date
        description: The first day.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: until
        schema:
          type: string
          format: date
        description: The last day.
      tags:
      - fairness
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedReportPlayerFiguresList'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportUnderWay'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/fairness/players/{id}/:
    get:
      operationId: fairness_players_retrieve
      description: One player's figures and latest games. 404 for one who neither
        played nor sat out.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: query
        name: season
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: A season's id.
      - in: query
        name: since
        schema:
          type: string
          format: date
        description: The first day.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: until
        schema:
          type: string
          format: date
        description: The last day.
      tags:
      - fairness
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerFairness'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportUnderWay'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/fairness/rounds/:
    get:
      operationId: fairness_rounds_list
      description: Each round's SBGMF, in played order.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: season
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: A season's id.
      - in: query
        name: since
        schema:
          type: string
          format: date
        description: The first day.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: until
        schema:
          type: string
          format: date
        description: The last day.
      tags:
      - fairness
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedReportRoundPointList'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportUnderWay'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/games/:
    get:
      operationId: games_list
      description: Newest first, without voided games.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: map
        schema:
          type: string
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: player
        schema:
          type: string
      - in: query
        name: since
        schema:
          type: string
          format: date
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: until
        schema:
          type: string
          format: date
      tags:
      - games
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedGameList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: games_create
      description: |-
        Record a game. Give each team a score, a rank, or both; `sets` give the score.

        Where everyone won or lost together, give one team with the rank 1 or 2, and `rated` as false.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameEntryRequest'
            example:
              teams:
              - players:
                - Ana
                - Bo
                score: 10
              - players:
                - Cy
                - Di
                score: 7
              create_players: true
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/games/{id}/:
    get:
      operationId: games_retrieve
      description: A write key acts as an organizer and a read key as a player; `On-Behalf-Of`
        narrows either.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - games
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: games_partial_update
      description: Change what is given. `teams` replaces all of the teams, but sets
        that still fit stay.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedGameEntryRequest'
            example:
              notes: Decided in extra time.
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: games_destroy
      description: Void the game. It can be restored.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - games
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/games/{id}/explanation/:
    get:
      operationId: games_explanation_retrieve
      description: Why ratings moved. 409 for a game that is voided, unrated or not
        rated yet.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - games
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameExplanation'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/games/{id}/restore/:
    post:
      operationId: games_restore_create
      description: A write key acts as an organizer and a read key as a player; `On-Behalf-Of`
        narrows either.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - games
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/games/{id}/stats/:
    post:
      operationId: games_stats_create
      description: Add the stats in MatchZy's CSV to this game.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - games
      requestBody:
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
              required:
              - file
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Notices'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/group/players/:
    get:
      operationId: group_players_list
      description: Who has which name, the latest claims first.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - group
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedNameClaimList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/group/players/{id}/:
    get:
      operationId: group_players_retrieve
      description: Who has which name, the latest claims first.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - group
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NameClaim'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: group_players_partial_update
      description: Link a member's account to the player, or unlink it with null.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - group
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedNameClaimRequest'
            example:
              account: null
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NameClaim'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: group_players_destroy
      description: 'Reset the claim: no device or account is this player any more,
        and they are no longer put out.'
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - group
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/group/players/{id}/link/:
    post:
      operationId: group_players_link_create
      description: A link that makes one more device this player. A player may ask
        for their own.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - group
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OneTimeLink'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/group/players/{id}/put-out/:
    post:
      operationId: group_players_put_out_create
      description: Nobody can act as this player any more. Their games stay.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - group
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PutOutRequest'
            example:
              replace_link: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NameClaim'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/group/replace-link/:
    post:
      operationId: group_replace_link_create
      description: The old link stops working. Whoever has taken a name keeps it.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - group
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/group/settings/:
    get:
      operationId: group_settings_retrieve
      description: The group link, and what players may do for themselves.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - group
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Group'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: group_settings_partial_update
      description: For what players may not even read.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - group
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedGroupRequest'
            example:
              players_record: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Group'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/group/tablets/:
    get:
      operationId: group_tablets_list
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - group
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTabletList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: group_tablets_create
      description: A link that makes a browser a shared tablet.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - group
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OneTimeLink'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/group/tablets/{id}/:
    delete:
      operationId: group_tablets_destroy
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - group
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/honours/:
    get:
      operationId: honours_list
      description: Of the seasons that have ended, newest first. They are of every
        mode, unless one is named.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: season
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: A season's id.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - honours
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedHonourList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/honours/cups/:
    get:
      operationId: honours_cups_list
      description: The champions of cups, newest first. They are of every mode, unless
        one is named.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - honours
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCupTitleList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/imports/:
    get:
      operationId: imports_list
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - imports
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedImportList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/imports/{id}/:
    delete:
      operationId: imports_destroy
      description: 'Undo it: what it added, corrected and merged, except what another
        import holds too.'
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - imports
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/invitations/:
    get:
      operationId: invitations_list
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - invitations
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedInvitationList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: invitations_create
      description: A link that works once, for 7 days.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - invitations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InvitationEntryRequest'
            example:
              role: player
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewInvitation'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/invitations/{id}/:
    delete:
      operationId: invitations_destroy
      description: Withdraw an invitation whose role is `player`.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - invitations
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/keys/:
    get:
      operationId: keys_list
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - keys
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedKeyList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: keys_create
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - keys
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KeyRequest'
            example:
              name: Scoreboard
              can_write: false
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewKey'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/keys/{id}/:
    delete:
      operationId: keys_destroy
      description: Revoke the key. It stays in the list.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - keys
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/leaderboard/:
    get:
      operationId: leaderboard_list
      description: Every player, best first.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: season
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: A season's id.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: system
        schema:
          type: string
          minLength: 1
        description: 'Left out, the official one. An untracked one is replayed in
          the background: ask again until `up_to_date`.'
      tags:
      - leaderboard
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedLeaderboardRowList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/lobbies/:
    get:
      operationId: lobbies_list
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: status
        schema:
          type: string
          enum:
          - cancelled
          - drafting
          - open
          - played
          - reported
        description: |-
          * `drafting` - Drafting
          * `open` - Open
          * `reported` - Reported
          * `played` - Played
          * `cancelled` - Cancelled
      tags:
      - lobbies
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedLobbyList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: lobbies_create
      description: 'Make teams. Given only `players`: the fairest split of them all
        that keeps the standing musts.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LobbyEntryRequest'
            example:
              players:
              - Ana
              - Bo
              - Cy
              - Di
              create_players: true
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lobby'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/lobbies/{id}/:
    get:
      operationId: lobbies_retrieve
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lobby'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: lobbies_partial_update
      description: Seat the same players differently, and get the new odds.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedLineupRequest'
            example:
              teams:
              - - Ana
                - Cy
              - - Bo
                - Di
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lobby'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: lobbies_destroy
      description: Cancel the lobby. This overrules any report.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/lobbies/{id}/choose-map/:
    post:
      operationId: lobbies_choose_map_create
      description: 'Vote for a map, or ban one: as an organizer, or on behalf of the
        captain whose turn it is.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MapChoiceRequest'
            example:
              player: Ana
              map: Mirage
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lobby'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/lobbies/{id}/details/:
    get:
      operationId: lobbies_details_retrieve
      description: What is private to its players and the organizers. Pass none of
        it on to a chat.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LobbyDetails'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: lobbies_details_partial_update
      description: A write key acts as an organizer and a read key as a player; `On-Behalf-Of`
        narrows either.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedLobbyDetailsEntryRequest'
            example:
              name: Crew night
              password: oranges
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LobbyDetails'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/lobbies/{id}/finish/:
    post:
      operationId: lobbies_finish_create
      description: End the draft with the fairest teams that keep the picks so far.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeenLobbyRequest'
            example: {}
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lobby'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/lobbies/{id}/map/:
    put:
      operationId: lobbies_map_update
      description: Name any lobby's map. It ends a vote or the bans.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LobbyMapRequest'
            example:
              map: Mirage
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lobby'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/lobbies/{id}/pick/:
    post:
      operationId: lobbies_pick_create
      description: 'Take a player for the team whose turn it is: as an organizer,
        or on behalf of its captain.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DraftPickRequest'
            example:
              player: Cy
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lobby'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/lobbies/{id}/rematch/:
    post:
      operationId: lobbies_rematch_create
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lobby'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/lobbies/{id}/result/:
    post:
      operationId: lobbies_result_create
      description: |-
        Record the lobby's game. A report of the same winner is confirmed, and keeps its score.

        The same result again adds any score, sets or stats to the game.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LobbyResultRequest'
            example:
              scores:
              - 10
              - 7
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/lobbies/{id}/substitute/:
    post:
      operationId: lobbies_substitute_create
      description: Replace, remove or add a player. The first alternative restores
        balance in the fewest moves.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LobbySubstitutionRequest'
            example:
              leaving: Di
              joining: Eli
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lobby'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/lobbies/{id}/undo/:
    post:
      operationId: lobbies_undo_create
      description: Take back the result, within an hour, or else the last pick. A
        captain may take back their own.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - lobbies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeenLobbyRequest'
            example: {}
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lobby'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/matching/rules/:
    get:
      operationId: matching_rules_retrieve
      description: How the mode's teams are made.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - matching
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchingRules'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: matching_rules_partial_update
      description: A write key acts as an organizer and a read key as a player; `On-Behalf-Of`
        narrows either.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - matching
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedMatchingRulesRequest'
            example:
              tolerance: 5
              ease_newcomers: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchingRules'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/members/:
    get:
      operationId: members_list
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - members
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedMemberList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/members/{id}/:
    delete:
      operationId: members_destroy
      description: Remove a member whose role is `player`. Their player and games
        stay.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - members
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/modes/:
    get:
      operationId: modes_list
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - modes
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedModeList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: modes_create
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - modes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewModeRequest'
            example:
              name: Doubles
              team_size: 2
              scoring: sets
              venue: court
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Mode'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/modes/{id}/:
    get:
      operationId: modes_retrieve
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - modes
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Mode'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: modes_partial_update
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - modes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedModeRequest'
            example:
              team_names:
              - Bibs
              - Shirts
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Mode'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/network/:
    get:
      operationId: network_list
      description: Who meets whom, beside the model fitted to the league.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: query
        name: season
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: A season's id.
      - in: query
        name: since
        schema:
          type: string
          format: date
        description: The first day.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: until
        schema:
          type: string
          format: date
        description: The last day.
      tags:
      - network
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Network'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportUnderWay'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/network/csv/:
    get:
      operationId: network_csv_retrieve
      description: One table of the network.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: query
        name: season
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: A season's id.
      - in: query
        name: since
        schema:
          type: string
          format: date
        description: The first day.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: table
        schema:
          type: string
          enum:
          - bin_graph
          - degrees
          - games_played
          - groups
          - links
          - players
          - rating_bins
          - summary
          default: summary
      - in: query
        name: until
        schema:
          type: string
          format: date
        description: The last day.
      tags:
      - network
      security:
      - key: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportUnderWay'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/:
    get:
      operationId: nights_list
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: live
        schema:
          type: boolean
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: planned
        schema:
          type: boolean
        description: True gives the planned nights that are not over, soonest first.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedNightList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: nights_create
      description: With `starts_at`, plan a night. Otherwise change tonight's as PATCH
        does, or begin it.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NightEntryRequest'
            example:
              arrived:
              - Ana
              - Bo
              - Cy
              - Di
              - Eli
              - Fay
              - Gus
              - Hana
              create_players: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Night'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/:
    get:
      operationId: nights_retrieve
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Night'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: nights_partial_update
      description: Say who has arrived or left, change the shape of the next games,
        or change the plan.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedNightEntryRequest'
            example:
              arrived:
              - Ivo
              create_players: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Night'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: nights_destroy
      description: Call off a planned night. It keeps its list.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: weekly
        schema:
          type: boolean
          default: false
        description: Call off the later weeks too.
      tags:
      - nights
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/best-player/:
    get:
      operationId: nights_best_player_retrieve
      description: The vote for the night's best player. Nobody is told who chose
        whom.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ballot'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: nights_best_player_create
      description: Vote, in place of any earlier vote.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BestPlayerVoteRequest'
            example:
              player: Ana
              choice: Bo
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ballot'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/courts/:
    get:
      operationId: nights_courts_retrieve
      description: Who is on which court, and who is next.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Courts'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: nights_courts_partial_update
      description: Give the night courts, or change them. Games that are on court
        go on.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCourtsEntryRequest'
            example:
              way: mixer
              courts: 2
              team_size: 2
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Courts'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: nights_courts_destroy
      description: Go back to one game at a time.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/courts/redraw/:
    post:
      operationId: nights_courts_redraw_create
      description: Draw the latest round again, if it has no result yet.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeenNightRequest'
            example: {}
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Courts'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/courts/rest/:
    post:
      operationId: nights_courts_rest_create
      description: Sit the next round out; or where there are no rounds, take a break
        or end it.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RestRequest'
            example:
              player: Ana
              resting: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Courts'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/courts/round/:
    post:
      operationId: nights_courts_round_create
      description: Start the next round.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NextRoundRequest'
            example:
              anyway: false
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Courts'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/courts/team/:
    post:
      operationId: nights_courts_team_create
      description: Move a player to another of the teams that stay.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TeamMoveRequest'
            example:
              player: Ana
              team: 2
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Courts'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/draft/:
    post:
      operationId: nights_draft_create
      description: Have captains pick the next teams.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DraftEntryRequest'
            example:
              captains:
              - Ana
              - Bo
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lobby'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/end/:
    post:
      operationId: nights_end_create
      description: End the night, and cancel teams that have neither a result nor
        a report.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Night'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/mark/:
    post:
      operationId: nights_mark_create
      description: Tick who paid, or did not show.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MarksRequest'
            example:
              player: Ana
              paid: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignUp'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/recap/:
    get:
      operationId: nights_recap_retrieve
      description: The games and standings so far.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Recap'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/restore/:
    post:
      operationId: nights_restore_create
      description: Put a night that was called off back on.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Night'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/sign-up/:
    post:
      operationId: nights_sign_up_create
      description: Take the next place, or join the wait list, or say that one is
        out.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnswerRequest'
            example:
              player: Ana
              answer: in
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Night'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/sign-ups/:
    get:
      operationId: nights_sign_ups_retrieve
      description: Every answer, and the list as text.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignUpList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/{id}/teams/:
    post:
      operationId: nights_teams_create
      description: The next teams, from those who are here. They take the place of
        any that were not played.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NextTeamsRequest'
            example:
              way: reshuffle
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lobby'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/calendar/:
    post:
      operationId: nights_calendar_create
      description: A player's own calendar feed.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActingRequest'
            example:
              player: Ana
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Calendar'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/nights/record/:
    get:
      operationId: nights_record_list
      description: Each player's places, no-shows and payments, in every mode.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - nights
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSignUpRecordList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/opinions/:
    get:
      operationId: opinions_list
      description: How many opinions a mode has. No route gives what they say.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - opinions
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpinionCounts'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: opinions_create
      description: Sort some or all players by strength, in place of the caller's
        earlier opinion.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - opinions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OpinionRequest'
            example:
              order:
              - Ana
              - Bo
              - Cy
              - Di
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpinionCounts'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/opinions/clear/:
    post:
      operationId: opinions_clear_create
      description: Delete everyone's, and stop counting them. Earlier forecasts stay
        as they were.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - opinions
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpinionCounts'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/opinions/withdraw/:
    post:
      operationId: opinions_withdraw_create
      description: Take back the caller's opinion.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - opinions
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpinionCounts'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/players/:
    get:
      operationId: players_list
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: player
        schema:
          type: string
        description: A name, an alias, `discord:123` or `steam:123`.
      - in: query
        name: search
        schema:
          type: string
        description: Part of a name.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - players
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedPlayerList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: players_create
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerRequest'
            example:
              name: Jo
              first_guess: 0.5
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/players/{id}/:
    get:
      operationId: players_retrieve
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - players
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: players_partial_update
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedPlayerRequest'
            example:
              is_guest: false
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: players_destroy
      description: Only a player who has no games.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - players
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/players/{id}/add-alias/:
    post:
      operationId: players_add_alias_create
      description: For what players may not even read.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AliasRequest'
            example:
              name: Ace
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/players/{id}/anonymise/:
    post:
      operationId: players_anonymise_create
      description: Forget their names and ids, for good. Typed text changes where
        it is surely them, or as chosen.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnonymisingRequest'
            example:
              replace: []
              keep: []
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/players/{id}/head-to-head/:
    get:
      operationId: players_head_to_head_retrieve
      description: Their games against and with another player, and the official odds
        between the two.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: with
        schema:
          type: string
          minLength: 1
        description: A name, an alias, `id:12`, `discord:123` or `steam:123`.
        required: true
      tags:
      - players
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerHeadToHead'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/players/{id}/mentions/:
    get:
      operationId: players_mentions_list
      description: What may name them in notes, maps and other typed text. Look through
        it before `anonymise/`.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - players
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedMentionList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/players/{id}/merge/:
    post:
      operationId: players_merge_create
      description: Give this player's games to another, for good. Refused if the two
        ever met.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MergeRequest'
            example:
              into: Ana
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/players/{id}/rating/:
    get:
      operationId: players_rating_retrieve
      description: Their rating, grade, partners and rivals.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: system
        schema:
          type: string
          minLength: 1
        description: A tracked system. Left out, the official one.
      tags:
      - players
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerRating'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/players/{id}/rating-history/:
    get:
      operationId: players_rating_history_list
      description: Their rating after each of their latest 1,000 games, newest first.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: system
        schema:
          type: string
          minLength: 1
        description: A tracked system. Left out, the official one.
      tags:
      - players
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRatingStepList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/players/{id}/record/:
    get:
      operationId: players_record_retrieve
      description: Their form, streaks, bests, maps and honours, from the games that
        the table counts.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - players
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerRecord'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/players/{id}/remove-alias/:
    post:
      operationId: players_remove_alias_create
      description: For what players may not even read.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AliasRequest'
            example:
              name: Ace
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/queues/:
    get:
      operationId: queues_list
      description: The queues of every mode, unless one is named.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - queues
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedQueueList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: queues_create
      description: The queues of every mode, unless one is named.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - queues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewQueueRequest'
            example:
              name: Duels
              team_size: 1
              maps:
              - Mirage
              - Nuke
              map_by: vote
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Queue'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/queues/{id}/:
    get:
      operationId: queues_retrieve
      description: The queues of every mode, unless one is named.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - queues
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Queue'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: queues_partial_update
      description: Closing a queue, or changing its team size or count, ends every
        ticket in it.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - queues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedQueueRequest'
            example:
              ready_seconds: 120
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Queue'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: queues_destroy
      description: Its lobbies and games stay.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - queues
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/queues/{id}/join/:
    post:
      operationId: queues_join_create
      description: Joining again keeps the place, puts off its expiry, and says that
        a broken party stays.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - queues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRequest'
            example:
              player: Ana
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerStanding'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/queues/{id}/leave/:
    post:
      operationId: queues_leave_create
      description: The rest of the player's party keep their place, and are asked
        whether they stay.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - queues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActingRequest'
            example:
              player: Ana
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerStanding'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/queues/{id}/start/:
    post:
      operationId: queues_start_create
      description: Call those who wait, even if the teams are short or their roles
        do not fit.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - queues
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReadyCheck'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/queues/{id}/tickets/:
    get:
      operationId: queues_tickets_list
      description: Who is waiting, longest first, and why.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - queues
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTicketList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/queues/leave/:
    post:
      operationId: queues_leave_all
      description: Leave every queue.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - queues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActingRequest'
            example:
              player: Ana
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerStanding'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/queues/standing/:
    get:
      operationId: queues_standing_retrieve
      description: A player's tickets, ready check and lobby.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: query
        name: player
        schema:
          type: string
          minLength: 1
        description: Left out, the player of `On-Behalf-Of`. An organizer may name
          anyone.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - queues
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerStanding'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/queues/substitute/:
    post:
      operationId: queues_substitute_create
      description: Give a player's seat to the longest waiting who joined that lobby's
        queue alone.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - queues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SubstituteCallRequest'
            example:
              player: Ana
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerBrief'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/rating-systems/:
    get:
      operationId: rating_systems_list
      description: Every system, tracked or not.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - rating-systems
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRatingSystemList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/rating-systems/{system}/:
    get:
      operationId: rating_systems_retrieve
      description: A write key acts as an organizer and a read key as a player; `On-Behalf-Of`
        narrows either.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: path
        name: system
        schema:
          type: string
          pattern: ^[a-z0-9_]{1,32}$
        required: true
      tags:
      - rating-systems
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RatingSystem'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: rating_systems_partial_update
      description: Track the system, and change its constants. A recipe gives the
        mode its stats.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: path
        name: system
        schema:
          type: string
          pattern: ^[a-z0-9_]{1,32}$
        required: true
      tags:
      - rating-systems
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedRatingSystemEntryRequest'
            example:
              settings: {}
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RatingSystem'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: rating_systems_destroy
      description: Stop tracking the system. Its constants are kept.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: path
        name: system
        schema:
          type: string
          pattern: ^[a-z0-9_]{1,32}$
        required: true
      tags:
      - rating-systems
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/ratings/comparison/:
    get:
      operationId: ratings_comparison_retrieve
      description: Which rating suits us? 202 until the first replay has finished.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - ratings
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ComparisonJob'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ComparisonJob'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/ratings/recompute/:
    post:
      operationId: ratings_recompute_create
      description: Replay every tracked system from the first game. The old ratings
        stay up meanwhile.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - ratings
      security:
      - key: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RatingSettings'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/ratings/settings/:
    get:
      operationId: ratings_settings_retrieve
      description: A write key acts as an organizer and a read key as a player; `On-Behalf-Of`
        narrows either.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - ratings
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RatingSettings'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: ratings_settings_partial_update
      description: A write key acts as an organizer and a read key as a player; `On-Behalf-Of`
        narrows either.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - ratings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedRatingSettingsRequest'
            example:
              provisional_games: 5
              inactive_days: 90
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RatingSettings'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/ready-checks/:
    get:
      operationId: ready_checks_list
      description: Games that a queue has found, newest first.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: status
        schema:
          type: string
          enum:
          - failed
          - passed
          - pending
        description: |-
          * `pending` - Pending
          * `passed` - Passed
          * `failed` - Failed
      tags:
      - ready-checks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedReadyCheckList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/ready-checks/{id}/:
    get:
      operationId: ready_checks_retrieve
      description: Games that a queue has found, newest first.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - ready-checks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReadyCheck'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/ready-checks/{id}/decline/:
    post:
      operationId: ready_checks_decline_create
      description: The player leaves every queue, and the rest keep their places.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - ready-checks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActingRequest'
            example:
              player: Ana
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReadyCheck'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/ready-checks/{id}/ready/:
    post:
      operationId: ready_checks_ready_create
      description: The last answer makes the lobby.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - ready-checks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActingRequest'
            example:
              player: Ana
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReadyCheck'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/reports/:
    get:
      operationId: reports_list
      description: Results that players have reported, newest first, in every mode
        unless one is named.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: unanswered_by
        schema:
          type: string
        description: 'A player: those that they can still confirm or dispute.'
      - in: query
        name: waiting_for
        schema:
          type: string
          enum:
          - organizer
          - players
        description: |-
          * `players` - players
          * `organizer` - organizer
      tags:
      - reports
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedResultReportList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: reports_create
      description: Report as one of its players. After the first, the same result
        confirms and another disputes.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - reports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReportRequest'
            example:
              player: Ana
              teams:
              - players:
                - Ana
                - Bo
                score: 10
              - players:
                - Cy
                - Di
                score: 8
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResultReport'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/reports/{lobby}/:
    get:
      operationId: reports_retrieve
      description: Results that players have reported, newest first, in every mode
        unless one is named.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: lobby
        schema:
          type: integer
        description: A unique value identifying this report.
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - reports
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResultReport'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/reports/{lobby}/confirm/:
    post:
      operationId: reports_confirm_create
      description: Agree as a player of the lobby.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: lobby
        schema:
          type: integer
        description: A unique value identifying this report.
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - reports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ConfirmationRequest'
            example:
              player: Cy
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResultReport'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/reports/{lobby}/dispute/:
    post:
      operationId: reports_dispute_create
      description: Send the report to the organizers.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: lobby
        schema:
          type: integer
        description: A unique value identifying this report.
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - reports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DisputeRequest'
            example:
              player: Cy
              reason: It was 10–9.
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResultReport'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/reports/{lobby}/resolve/:
    post:
      operationId: reports_resolve_create
      description: Settle it as an organizer.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: lobby
        schema:
          type: integer
        description: A unique value identifying this report.
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - reports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResolutionRequest'
            example:
              scores:
              - 10
              - 9
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResultReport'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/reports/{lobby}/withdraw/:
    post:
      operationId: reports_withdraw_create
      description: Take back one's own game, before anybody has agreed to it.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: lobby
        schema:
          type: integer
        description: A unique value identifying this report.
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - reports
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResultReport'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/reports/rules/:
    get:
      operationId: reports_rules_retrieve
      description: Who confirms a mode's reports.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - reports
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportRules'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: reports_rules_partial_update
      description: Results that players have reported, newest first, in every mode
        unless one is named.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - reports
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedReportRulesRequest'
            example:
              confirmed_by: opponent
              confirm_minutes: 60
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportRules'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/role-choices/:
    get:
      operationId: role_choices_list
      description: The roles that players will play in a mode.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - role-choices
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRoleChoiceList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: role_choices_create
      description: 'Set a player''s roles: as an organizer, or on their behalf.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - role-choices
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoleChoiceRequest'
            example:
              player: Ana
              roles:
              - Keeper
              - Defender
              flexible: true
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoleChoice'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/roster/:
    post:
      operationId: roster_create
      description: Add the new names, and give known ones the details that the list
        has. All or nothing.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - roster
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RosterRequest'
            example:
              names: |-
                Ana
                Bo
                Cy
                Di
                Eli
                Fay
                Gus
                Hana
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Roster'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/roster/review/:
    post:
      operationId: roster_review_create
      description: Who in a list is matched, who is new, what is in doubt and what
        is left out. Nothing is stored.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - roster
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ListReviewRequest'
            example:
              names: |-
                1. Ana
                2. Bo +1
                3. Cy
                Reserves:
                4. Di
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListReview'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/rounds/:
    get:
      operationId: rounds_list
      description: Newest first. Only organizers see drafts.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - rounds
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRoundSummaryList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: rounds_create
      description: Start dividing a pool into lobbies. The job ends in a draft.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - rounds
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoundOrderRequest'
            example:
              players:
              - Ana
              - Bo
              - Cy
              - Di
              - Eli
              - Fay
              - Gus
              - Hana
              team_size: 2
              seed: 7
              create_players: true
        required: true
      security:
      - key: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoundJob'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/rounds/{id}/:
    get:
      operationId: rounds_retrieve
      description: Every lobby with its SBGF and odds. Record a result at `lobbies/{id}/result/`.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - rounds
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Round'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: rounds_destroy
      description: Discard a draft. Of a published round, cancel the lobbies that
        have no result.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - rounds
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/rounds/{id}/comparison/:
    get:
      operationId: rounds_comparison_retrieve
      description: Every method's figures on this pool.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - rounds
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoundComparison'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: rounds_comparison_create
      description: Start drawing a draft's pool by every method.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - rounds
      security:
      - key: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoundComparison'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/rounds/{id}/even/:
    post:
      operationId: rounds_even_create
      description: In a draft, split one lobby again for the most even odds rather
        than the least SBGF.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - rounds
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoundLobbyNumberRequest'
            example:
              lobby: 1
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Round'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/rounds/{id}/method/:
    post:
      operationId: rounds_method_create
      description: Replace a draft's lobbies with those of a method in its comparison.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - rounds
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoundMethodRequest'
            example:
              method: random
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Round'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/rounds/{id}/publish/:
    post:
      operationId: rounds_publish_create
      description: Open every lobby of a draft, or none.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - rounds
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoundPublicationRequest'
            example:
              accept_breaches: false
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Round'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/rounds/{id}/swap/:
    post:
      operationId: rounds_swap_create
      description: In a draft, two players take each other's places, in any lobby
        or on the bench.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - rounds
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoundSwapRequest'
            example:
              players:
              - Ana
              - Bo
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Round'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/rounds/jobs/{id}/:
    get:
      operationId: rounds_jobs_retrieve
      description: How far the making of a round has come. A job that failed has left
        no round.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - rounds
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoundJob'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/seasons/:
    get:
      operationId: seasons_list
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - seasons
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSeasonList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: seasons_create
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - seasons
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeasonRequest'
            example:
              name: Spring 2024
              starts_on: '2024-03-01'
              ends_on: '2024-05-31'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/seasons/{id}/:
    get:
      operationId: seasons_retrieve
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - seasons
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: seasons_partial_update
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - seasons
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedSeasonRequest'
            example:
              rank_by: points_per_game
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: seasons_destroy
      description: Its games stay.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - seasons
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/seasons/{id}/end/:
    post:
      operationId: seasons_end_create
      description: Make today its last day, and name its champion without waiting
        for midnight.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - seasons
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/server-events/:
    post:
      operationId: server_events_create
      description: An event from MatchZy or Get5. Only `round_end` and `map_result`
        are used.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: query
        name: server
        schema:
          type: string
        description: Any name, where servers share a key.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - server-events
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: {}
            example:
              event: map_result
              matchid: friendly-1
              map_number: 0
              team1:
                score: 13
                players:
                - steamid: '76561197960265729'
                  name: Ana
                  stats:
                    kills: 13
                    deaths: 9
              team2:
                score: 9
                players:
                - steamid: '76561197960265730'
                  name: Bo
                  stats:
                    kills: 9
                    deaths: 13
              winner:
                team: team1
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reception'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/simulation/:
    get:
      operationId: simulation_list
      description: A season of invented players. The same query always gives the same
        season.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: ease_newcomers
        schema:
          type: boolean
          default: false
        description: Match newcomers as weaker than their rating
      - in: query
        name: games
        schema:
          type: integer
          maximum: 5000
          minimum: 1
          default: 400
        description: Games in the season
      - in: query
        name: improvement
        schema:
          type: number
          format: double
          maximum: 1000
          minimum: 0
          default: 100.0
        description: What a newcomer learns, in Elo points
      - in: query
        name: late_share
        schema:
          type: number
          format: double
          maximum: 0.9
          minimum: 0
          default: 0.3
        description: Share of players who join during the season
      - in: query
        name: matcher
        schema:
          enum:
          - surest
          - balanced
          - skill
          - greedy
          - captains
          - random
          type: string
          default: surest
          minLength: 1
        description: |-
          How teams are made

          * `surest` - surest
          * `balanced` - balanced
          * `skill` - skill
          * `greedy` - greedy
          * `captains` - captains
          * `random` - random
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: query
        name: opinion_quality
        schema:
          type: number
          format: double
          maximum: 1
          minimum: -1
          default: 0.85
        description: 'How well the group judges skill: 1 is perfectly, 0 not at all'
      - in: query
        name: opinions
        schema:
          type: integer
          maximum: 12
          minimum: 0
          default: 0
        description: Players who give an opinion
      - in: query
        name: players
        schema:
          type: integer
          maximum: 1000
          minimum: 2
          default: 30
        description: Players in the league
      - in: query
        name: scores
        schema:
          type: boolean
          default: true
        description: Games have scores
      - in: query
        name: seed
        schema:
          type: integer
          maximum: 2147483647
          minimum: 0
          default: 0
        description: 'Seed: another number gives another season'
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: spread
        schema:
          type: number
          format: double
          maximum: 1000
          minimum: 10
          default: 200.0
        description: Spread of true skill, in Elo points
      - in: query
        name: stats
        schema:
          type: boolean
          default: false
        description: Games have Counter-Strike stats
      - in: query
        name: system
        schema:
          enum:
          - joint
          - trueskill
          - bayes
          - sbipr
          - elo
          - glicko2
          - openskill
          type: string
          minLength: 1
        description: |-
          Left out, the official one.

          * `joint` - joint
          * `trueskill` - trueskill
          * `bayes` - bayes
          * `sbipr` - sbipr
          * `elo` - elo
          * `glicko2` - glicko2
          * `openskill` - openskill
      - in: query
        name: team_count
        schema:
          type: integer
          maximum: 4
          minimum: 2
          default: 2
        description: Teams in a game
      - in: query
        name: team_size
        schema:
          type: integer
          maximum: 12
          minimum: 1
          default: 5
        description: Players in a team
      - in: query
        name: votes
        schema:
          type: boolean
          default: false
        description: Each night has a vote for the best player
      tags:
      - simulation
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Simulation'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportUnderWay'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/simulation/csv/:
    get:
      operationId: simulation_csv_retrieve
      description: One table of the simulated season.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: ease_newcomers
        schema:
          type: boolean
          default: false
        description: Match newcomers as weaker than their rating
      - in: query
        name: games
        schema:
          type: integer
          maximum: 5000
          minimum: 1
          default: 400
        description: Games in the season
      - in: query
        name: improvement
        schema:
          type: number
          format: double
          maximum: 1000
          minimum: 0
          default: 100.0
        description: What a newcomer learns, in Elo points
      - in: query
        name: late_share
        schema:
          type: number
          format: double
          maximum: 0.9
          minimum: 0
          default: 0.3
        description: Share of players who join during the season
      - in: query
        name: matcher
        schema:
          enum:
          - surest
          - balanced
          - skill
          - greedy
          - captains
          - random
          type: string
          default: surest
          minLength: 1
        description: |-
          How teams are made

          * `surest` - surest
          * `balanced` - balanced
          * `skill` - skill
          * `greedy` - greedy
          * `captains` - captains
          * `random` - random
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: query
        name: opinion_quality
        schema:
          type: number
          format: double
          maximum: 1
          minimum: -1
          default: 0.85
        description: 'How well the group judges skill: 1 is perfectly, 0 not at all'
      - in: query
        name: opinions
        schema:
          type: integer
          maximum: 12
          minimum: 0
          default: 0
        description: Players who give an opinion
      - in: query
        name: players
        schema:
          type: integer
          maximum: 1000
          minimum: 2
          default: 30
        description: Players in the league
      - in: query
        name: scores
        schema:
          type: boolean
          default: true
        description: Games have scores
      - in: query
        name: seed
        schema:
          type: integer
          maximum: 2147483647
          minimum: 0
          default: 0
        description: 'Seed: another number gives another season'
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      - in: query
        name: spread
        schema:
          type: number
          format: double
          maximum: 1000
          minimum: 10
          default: 200.0
        description: Spread of true skill, in Elo points
      - in: query
        name: stats
        schema:
          type: boolean
          default: false
        description: Games have Counter-Strike stats
      - in: query
        name: system
        schema:
          enum:
          - joint
          - trueskill
          - bayes
          - sbipr
          - elo
          - glicko2
          - openskill
          type: string
          minLength: 1
        description: |-
          Left out, the official one.

          * `joint` - joint
          * `trueskill` - trueskill
          * `bayes` - bayes
          * `sbipr` - sbipr
          * `elo` - elo
          * `glicko2` - glicko2
          * `openskill` - openskill
      - in: query
        name: table
        schema:
          type: string
          enum:
          - newcomers
          - stages
          - summary
          default: summary
      - in: query
        name: team_count
        schema:
          type: integer
          maximum: 4
          minimum: 2
          default: 2
        description: Teams in a game
      - in: query
        name: team_size
        schema:
          type: integer
          maximum: 12
          minimum: 1
          default: 5
        description: Players in a team
      - in: query
        name: votes
        schema:
          type: boolean
          default: false
        description: Each night has a vote for the best player
      tags:
      - simulation
      security:
      - key: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportUnderWay'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/stats/:
    get:
      operationId: stats_list
      description: Everyone's SBIPR profile and grade, best first. `PATCH rating-systems/sbipr/`
        starts them.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - stats
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedGradedPlayerList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/stats/report/:
    get:
      operationId: stats_report_retrieve
      description: What was left out, and how well grades can be predicted. 202 until
        it is ready.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - stats
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatsJob'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatsJob'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/stats/suggest-grade/:
    post:
      operationId: stats_suggest_grade_create
      description: A grade for a newcomer's stats from elsewhere. After a 202, send
        the same again.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - stats
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewcomerStatsRequest'
            example:
              stats:
                games: 10
                kills: 200
                deaths: 150
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GradeJob'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GradeJob'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/table/:
    get:
      operationId: table_list
      description: Everyone who played in a season, on a night or in all time, best
        first.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: query
        name: night
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: A night's id.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: overall
        schema:
          type: boolean
          default: false
        description: All modes together.
      - in: query
        name: rank_by
        schema:
          type: string
          default: ''
        description: '`points`, `points_per_game`, `scored`, `rating` or a stat. A
          stat with one of those names is given as `stat:points`. Left out, as the
          season or mode says.'
      - in: query
        name: season
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: A season's id.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - table
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTableRowList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/table/rules/:
    get:
      operationId: table_rules_retrieve
      description: How the mode's table is counted and ranked.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - table
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableRules'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: table_rules_partial_update
      description: A write key acts as an organizer and a read key as a player; `On-Behalf-Of`
        narrows either.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - table
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedTableRulesRequest'
            example:
              rank_by: points
              win_points: 3
              draw_points: 1
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableRules'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/tiers/:
    get:
      operationId: tiers_retrieve
      description: A player's own is in the leaderboard.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - tiers
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tiers'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    put:
      operationId: tiers_update
      description: Replace them all. One that keeps its name or its floor keeps its
        role in Discord.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - tiers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TiersEntryRequest'
            example:
              tiers:
              - name: Gold
                floor: 1600
              - name: Silver
                floor: 1400
              - name: Bronze
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tiers'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/uploads/:
    get:
      operationId: uploads_list
      description: A file of games, a roster or an archive. It changes nothing until
        it is confirmed, and lasts a day.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - uploads
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedUploadList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: uploads_create
      description: A file of games, a roster or an archive. It changes nothing until
        it is confirmed, and lasts a day.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - uploads
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UploadEntryRequest'
            example:
              name: games.csv
              text: |
                date,winner,loser
                2024-03-07,Ana,Bo
                2024-03-14,Cy,Di
                2024-03-21,Bo,Cy
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
                  description: Send this as multipart, or else `text`.
                text:
                  type: string
                  minLength: 0
                  example: ''
                name:
                  type: string
                  minLength: 0
                  maxLength: 200
                  example: ''
                holds:
                  enum:
                  - games
                  - roster
                  - archive
                  type: string
                  default: games
                  description: |-
                    An archive is recognised whatever this says.

                    * `games` - games
                    * `roster` - roster
                    * `archive` - archive
                mode:
                  type: string
                  nullable: true
                  minLength: 0
                  description: Left out, the league's default mode.
                  example: ''
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Upload'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/uploads/{id}/:
    get:
      operationId: uploads_retrieve
      description: A file of games, a roster or an archive. It changes nothing until
        it is confirmed, and lasts a day.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - uploads
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Upload'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: uploads_destroy
      description: A file of games, a roster or an archive. It changes nothing until
        it is confirmed, and lasts a day.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - uploads
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/uploads/{id}/choices/:
    put:
      operationId: uploads_choices_update
      description: Replace its choices, and preview it again.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - uploads
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SheetChoicesRequest'
            example:
              skip_bad_rows: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Upload'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/uploads/{id}/confirm/:
    post:
      operationId: uploads_confirm_create
      description: Import it as previewed.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - uploads
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UploadConfirmationRequest'
            example: {}
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Upload'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/webhooks/:
    get:
      operationId: webhooks_list
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - webhooks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDestinationList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: webhooks_create
      description: 400 `private_address` for one on a private network, unless the
        operator allows its host.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWebhookRequest'
            example:
              url: https://example.com/evenside
              actions:
              - game.recorded
              - lobby
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AddedWebhook'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/webhooks/{id}/:
    get:
      operationId: webhooks_retrieve
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - webhooks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Destination'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: webhooks_partial_update
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedWebhookActionsRequest'
            example:
              actions:
              - game
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Destination'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: webhooks_destroy
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - webhooks
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/webhooks/{id}/deliveries/:
    get:
      operationId: webhooks_deliveries_list
      description: Those of the last 30 days, newest first.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - webhooks
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDeliveryList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/webhooks/{id}/test/:
    post:
      operationId: webhooks_test_create
      description: Send it `webhook.tested`, or a chat a greeting. `deliveries/` says
        how that went.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - webhooks
      security:
      - key: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/wishes/:
    get:
      operationId: wishes_list
      description: The standing wishes and tonight's. Keep-apart ones are for organizers
        only.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - wishes
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedWishList'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: wishes_create
      description: Add a wish. It replaces one of the same kind, players and span.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Repeating a key repeats the first answer and changes nothing.
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - wishes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WishEntryRequest'
            example:
              kind: together
              players:
              - Ana
              - Bo
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Wish'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/leagues/{slug}/wishes/{id}/:
    patch:
      operationId: wishes_partial_update
      description: Make it a must or a preference.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - wishes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedWishChangeRequest'
            example:
              must: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Wish'
          description: ''
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: wishes_destroy
      description: Drop the wish.
      parameters:
      - in: header
        name: On-Behalf-Of
        schema:
          type: string
        description: 'A player, whose permissions then apply: a percent-encoded name,
          `id:12` or `discord:123`.'
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
        description: A mode's short name. Left out, the league's default.
      - in: path
        name: slug
        schema:
          type: string
        description: The league's short name.
        required: true
      tags:
      - wishes
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Refused, and nothing was stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
components:
  schemas:
    ActingRequest:
      type: object
      properties:
        player:
          type: string
          minLength: 1
          description: Left out, the player of `On-Behalf-Of`. An organizer may name
            anyone.
    AddedWebhook:
      type: object
      properties:
        actions:
          type: array
          items:
            type: string
          description: Actions or nouns, such as `game.recorded` or `lobby`. Empty
            for all.
          maxItems: 100
        id:
          type: integer
        name:
          type: string
          description: Its host and number, or its id in Discord.
        format:
          type: string
          description: '`json`, `discord`, `slack` or `mattermost`.'
        is_gone:
          type: boolean
          description: The other side has ended it. A test starts it again.
        secret:
          type: string
          nullable: true
          description: 'What `json` is signed with. A chat has none. Shown once: null
            in a repeat.'
      required:
      - format
      - id
      - is_gone
      - name
      - secret
    AliasRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
      required:
      - name
    Alternative:
      type: object
      properties:
        teams:
          type: array
          items:
            $ref: '#/components/schemas/LobbyTeam'
        is_fair:
          type: boolean
          description: No further from level than 55% to 45%.
        given_up:
          type: number
          format: double
        broken_wishes:
          type: array
          items:
            $ref: '#/components/schemas/BrokenWish'
        moved:
          type: array
          items:
            type: string
          description: 'After a substitution: who would change team.'
      required:
      - broken_wishes
      - given_up
      - is_fair
      - moved
      - teams
    AnonymisingRequest:
      type: object
      properties:
        replace:
          type: array
          items:
            type: string
            minLength: 1
          description: The ids of doubtful mentions that are them.
        keep:
          type: array
          items:
            type: string
            minLength: 1
          description: The ids of sure mentions that are not.
    AnswerRequest:
      type: object
      properties:
        player:
          type: string
          minLength: 1
          description: Left out, the player of `On-Behalf-Of`. An organizer may name
            anyone.
        answer:
          type: string
          minLength: 1
          description: '`in` or `out`.'
          pattern: ^(in|out)$
        guest:
          type: string
          nullable: true
          description: 'With `in`: their guest''s name. Empty is a guest without one,
            and null no guest.'
      required:
      - answer
    AssociationWeightsRequest:
      type: object
      description: Only the proportions matter.
      properties:
        rating:
          type: number
          default: 1
        games_together:
          type: number
          default: 1
        preference:
          type: number
          default: 2
    AwardRequest:
      type: object
      properties:
        tie:
          type: integer
          description: Its number.
        winner:
          type: integer
          nullable: true
          description: A seed. 0 puts both out, and null takes it back.
      required:
      - tie
      - winner
    Ballot:
      type: object
      properties:
        is_open:
          type: boolean
        closes_at:
          type: string
          format: date-time
        votes:
          type: integer
          readOnly: true
          description: How many have voted.
        winners:
          type: array
          items:
            type: string
          readOnly: true
          description: Empty until the night is over.
      required:
      - closes_at
      - is_open
      - votes
      - winners
    BestPlayerVoteRequest:
      type: object
      properties:
        choice:
          type: string
          minLength: 1
          description: Someone else who played that night.
        player:
          type: string
          minLength: 1
          description: The voter, unless `On-Behalf-Of` names them.
      required:
      - choice
    BindingCode:
      type: object
      properties:
        secret:
          type: string
          nullable: true
          description: 'The code for `/bind`, good for 15 minutes. Shown once: null
            in a repeat.'
      required:
      - secret
    BlankEnum:
      enum:
      - ''
    BrokenWish:
      type: object
      properties:
        text:
          type: string
        must:
          type: boolean
        private:
          type: boolean
          description: Sent to organizers only. Do not pass it on to a chat.
      required:
      - must
      - private
      - text
    Calendar:
      type: object
      properties:
        secret:
          type: string
          nullable: true
          description: 'The address of the feed. Shown once: null in a repeat.'
      required:
      - secret
    Called:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/PlayerBrief'
        is_ready:
          type: boolean
      required:
      - is_ready
      - player
    Claim:
      type: object
      description: In the order of the lobby's teams. No ranks means that the game
        was not played.
      properties:
        ranks:
          type: array
          items:
            type: integer
        scores:
          type: array
          items:
            type: number
        sets:
          type: array
          items:
            type: array
            items:
              type: integer
            description: What the team scored in each set. Its score is then the sets
              that it won.
            maxItems: 15
          description: A list for each team, such as [[6, 3, 10], [4, 6, 7]].
          maxItems: 128
        stats:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: number
              nullable: true
          description: By player, then by stat. Leave out what is unknown.
      required:
      - ranks
      - scores
      - sets
      - stats
    Comparison:
      type: object
      properties:
        games:
          type: integer
        scored_games:
          type: integer
          description: Those of the second half that had a winner.
        systems:
          $ref: '#/components/schemas/ComparisonRanking'
        team_rules:
          allOf:
          - $ref: '#/components/schemas/ComparisonRanking'
          nullable: true
          description: SUM, MAX, MIN and SBATR.
        team_rules_from:
          type: string
          description: The system whose ratings the team rules use.
      required:
      - games
      - scored_games
      - systems
      - team_rules
      - team_rules_from
    ComparisonBin:
      type: object
      description: The games whose favourite was given a chance from `start` to `end`.
      properties:
        start:
          type: number
          format: double
        end:
          type: number
          format: double
        games:
          type: number
          format: double
        predicted:
          type: number
          format: double
        observed:
          $ref: '#/components/schemas/ComparisonEstimate'
      required:
      - end
      - games
      - observed
      - predicted
      - start
    ComparisonEntry:
      type: object
      properties:
        name:
          type: string
        title:
          type: string
        scores:
          $ref: '#/components/schemas/ComparisonScores'
        behind:
          allOf:
          - $ref: '#/components/schemas/ComparisonEstimate'
          description: Log loss less the leader's.
        clearly_behind:
          type: boolean
      required:
      - behind
      - clearly_behind
      - name
      - scores
      - title
    ComparisonEstimate:
      type: object
      description: A figure and its 95% interval, whose ends are null where a single
        game leaves them unknown.
      properties:
        value:
          type: number
          format: double
        low:
          type: number
          format: double
          nullable: true
        high:
          type: number
          format: double
          nullable: true
      required:
      - high
      - low
      - value
    ComparisonJob:
      type: object
      description: A subclass adds `result`, which is null until the first job has
        finished.
      properties:
        up_to_date:
          type: boolean
          description: 'False while a newer result is being made: ask again.'
        progress:
          type: number
          format: double
          description: From 0 to 1.
        result:
          allOf:
          - $ref: '#/components/schemas/Comparison'
          nullable: true
      required:
      - progress
      - result
      - up_to_date
    ComparisonRanking:
      type: object
      properties:
        entries:
          type: array
          items:
            $ref: '#/components/schemas/ComparisonEntry'
          description: Best first.
        finding:
          $ref: '#/components/schemas/FindingEnum'
        verdict:
          type: string
      required:
      - entries
      - finding
      - verdict
    ComparisonScores:
      type: object
      properties:
        games:
          type: integer
        accuracy:
          $ref: '#/components/schemas/ComparisonEstimate'
        log_loss:
          $ref: '#/components/schemas/ComparisonEstimate'
        calibration:
          type: array
          items:
            $ref: '#/components/schemas/ComparisonBin'
      required:
      - accuracy
      - calibration
      - games
      - log_loss
    ConfirmationRequest:
      type: object
      properties:
        version:
          type: integer
          description: Refuse if it has been corrected since.
        player:
          type: string
          minLength: 1
          description: Left out, the player of `On-Behalf-Of`. An organizer may name
            anyone.
    ConfirmedByEnum:
      enum:
      - nobody
      - opponent
      - majority
      - organizer
      type: string
      description: |-
        * `nobody` - Nobody: the first report counts
        * `opponent` - An opponent
        * `majority` - A majority of the players
        * `organizer` - An organizer
    Contest:
      type: object
      description: What the games of a best of several share, and the choice of their
        maps.
      properties:
        id:
          type: integer
        best_of:
          type: integer
        game_number:
          type: integer
          description: This lobby's, from 1.
        wins:
          type: array
          items:
            type: integer
          description: Of the first two teams, reports included.
        standing:
          type: string
          description: A sentence. Empty for a single game.
        next_lobby:
          type: integer
          nullable: true
        maps:
          type: array
          items:
            type: string
          description: One for each game, once they are chosen.
        map_by:
          type: string
          description: '`lot`, `vote` or `bans`.'
        choose_by:
          type: string
          format: date-time
          nullable: true
        on_offer:
          type: array
          items:
            $ref: '#/components/schemas/MapOnOffer'
          description: While the vote or the bans go on.
        captain:
          type: string
          nullable: true
          description: Whose turn it is to ban.
      required:
      - best_of
      - captain
      - choose_by
      - game_number
      - id
      - map_by
      - maps
      - next_lobby
      - on_offer
      - standing
      - wins
    Court:
      type: object
      properties:
        name:
          type: string
        lobby:
          type: integer
          nullable: true
          description: Null while it is free.
        teams:
          type: array
          items:
            type: array
            items:
              type: string
          readOnly: true
      required:
      - lobby
      - name
      - teams
    Courts:
      type: object
      description: Of a `CourtsView`.
      properties:
        way:
          type: string
        courts:
          type: array
          items:
            type: string
        team_size:
          type: integer
          nullable: true
        total:
          type: integer
          nullable: true
        rounds:
          type: integer
          nullable: true
        cup:
          type: integer
          nullable: true
        paused:
          type: boolean
        up_to_date:
          type: boolean
          readOnly: true
          description: False until the courts have followed a change.
        round:
          type: integer
          description: How many rounds have begun.
        playing:
          type: array
          items:
            $ref: '#/components/schemas/Court'
        sitting_out:
          type: array
          items:
            type: string
          description: Of this round.
        waiting:
          type: array
          items:
            type: string
          description: For a court, the longest first.
        resting:
          type: array
          items:
            type: string
        upcoming:
          type: array
          items:
            $ref: '#/components/schemas/PlannedRound'
          description: A mixer's rounds to come, as things stand.
        teams:
          type: array
          items:
            $ref: '#/components/schemas/StayingTeam'
      required:
      - courts
      - cup
      - paused
      - playing
      - resting
      - round
      - rounds
      - sitting_out
      - team_size
      - teams
      - total
      - up_to_date
      - upcoming
      - waiting
      - way
    CourtsEntryWayEnum:
      enum:
      - mixer
      - standing
      - up_and_down
      - open_play
      - rota
      - winner_stays
      - cup
      type: string
      description: |-
        * `mixer` - Mixer (Americano)
        * `standing` - By standing (Mexicano)
        * `up_and_down` - Up and down
        * `open_play` - Open play
        * `rota` - Teams that stay, by rota
        * `winner_stays` - Teams that stay, winner stays on
        * `cup` - A cup
    Cup:
      type: object
      description: Of a `CupView`.
      properties:
        id:
          type: integer
        name:
          type: string
        mode:
          type: string
        format:
          type: string
        created_at:
          type: string
          format: date-time
        ended_at:
          type: string
          format: date-time
          nullable: true
        champion:
          type: array
          items:
            type: string
          nullable: true
          description: The winners' names.
        entrants:
          type: array
          items:
            $ref: '#/components/schemas/Entrant'
        ties:
          type: array
          items:
            $ref: '#/components/schemas/Tie'
          description: A bye is no tie.
        groups:
          type: array
          items:
            $ref: '#/components/schemas/CupGroup'
        questions:
          type: array
          items:
            type: string
          description: Where a correction came too late. Nothing moves there until
            `answer/`.
      required:
      - champion
      - created_at
      - ended_at
      - entrants
      - format
      - groups
      - id
      - mode
      - name
      - questions
      - ties
    CupAnswerRequest:
      type: object
      properties:
        replay:
          type: boolean
          description: False lets the bracket stand as it was played.
      required:
      - replay
    CupBrief:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        mode:
          type: string
        format:
          type: string
        created_at:
          type: string
          format: date-time
        ended_at:
          type: string
          format: date-time
          nullable: true
          description: Null while any tie is open.
        has_question:
          type: boolean
          description: A correction waits for `answer/`.
        champion:
          type: array
          items:
            type: string
          nullable: true
          description: The winners' names.
      required:
      - champion
      - created_at
      - ended_at
      - format
      - has_question
      - id
      - mode
      - name
    CupDrawRequest:
      type: object
      properties:
        players:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 256
        night:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          description: 'In place of `players`: whoever is at this night, or has signed
            up for it.'
        teams:
          type: integer
          maximum: 256
          minimum: 1
          description: How many. Their sizes then differ by one at most.
        team_size:
          type: integer
          maximum: 256
          minimum: 1
          description: Left out with `teams`, the mode's.
    CupEntryRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        format:
          allOf:
          - $ref: '#/components/schemas/FormatEnum'
          default: knockout
        entrants:
          type: array
          items:
            type: array
            items:
              type: string
              minLength: 1
            description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
            maxItems: 256
          description: Each a list of players.
          maxItems: 128
        names:
          type: array
          items:
            type: string
          description: One for each of the `entrants`. With an empty one, it goes
            by its players.
          maxItems: 128
        draw:
          allOf:
          - $ref: '#/components/schemas/CupDrawRequest'
          description: 'In place of `entrants`: balanced teams.'
        seeding:
          allOf:
          - $ref: '#/components/schemas/SeedingEnum'
          default: rating
        best_of:
          type: integer
          minimum: 1
          description: An odd number of games, up to 9.
        final_best_of:
          type: integer
          minimum: 1
          description: Left out, as the other ties.
        third_place:
          type: boolean
        twice:
          type: boolean
          description: Everyone in a group meets twice.
        groups:
          type: integer
          maximum: 128
          minimum: 1
          description: Left out, as many as have four entrants each.
        advancing:
          type: integer
          maximum: 128
          minimum: 1
          description: From each group. Left out, 2.
        starts_on:
          type: string
          format: date
          description: With it, each round has its day.
        days_apart:
          type: integer
          minimum: 1
          description: Between rounds. Left out, 7.
        courts:
          oneOf:
          - type: integer
          - type: array
            items:
              type: string
            maxItems: 64
          description: How many, or their names.
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
        create_players:
          type: boolean
          default: false
          description: Add unknown names as players instead of refusing.
      required:
      - name
    CupGroup:
      type: object
      properties:
        name:
          type: string
        rows:
          type: array
          items:
            $ref: '#/components/schemas/GroupLine'
      required:
      - name
      - rows
    CupTitle:
      type: object
      description: Of the `Entrant` that won.
      properties:
        cup:
          type: integer
        cup_name:
          type: string
        mode:
          type: string
        name:
          type: string
        holders:
          type: array
          items:
            type: string
      required:
      - cup
      - cup_name
      - holders
      - mode
      - name
    DateOrderEnum:
      enum:
      - day_first
      - month_first
      - year_first
      type: string
      description: |-
        * `day_first` - day_first
        * `month_first` - month_first
        * `year_first` - year_first
    DecimalMarkEnum:
      enum:
      - .
      - ','
      type: string
      description: |-
        * `.` - .
        * `,` - ,
    Delivery:
      type: object
      properties:
        event:
          type: integer
        action:
          type: string
        status:
          type: string
          description: '`waiting`, `sent`, `failed` or `skipped`.'
        attempts:
          type: integer
        outcome:
          type: string
      required:
      - action
      - attempts
      - event
      - outcome
      - status
    Destination:
      type: object
      properties:
        actions:
          type: array
          items:
            type: string
          description: Actions or nouns, such as `game.recorded` or `lobby`. Empty
            for all.
          maxItems: 100
        id:
          type: integer
        name:
          type: string
          description: Its host and number, or its id in Discord.
        format:
          type: string
          description: '`json`, `discord`, `slack` or `mattermost`.'
        is_gone:
          type: boolean
          description: The other side has ended it. A test starts it again.
      required:
      - format
      - id
      - is_gone
      - name
    DiscordClaim:
      type: object
      properties:
        id:
          type: integer
        player:
          type: string
        discord_id:
          type: string
        username:
          type: string
      required:
      - discord_id
      - id
      - player
      - username
    DiscordStatus:
      type: object
      properties:
        queue_message:
          $ref: '#/components/schemas/Duty'
        voice:
          $ref: '#/components/schemas/Duty'
        tier_roles:
          $ref: '#/components/schemas/Duty'
        takes_commands:
          type: boolean
          description: Whether the site has a Discord application.
        has_bot:
          type: boolean
          description: Whether it has that application's bot token.
        server_id:
          type: string
          nullable: true
        webhook_id:
          type: string
          nullable: true
        webhook_is_gone:
          type: boolean
      required:
      - has_bot
      - server_id
      - takes_commands
      - webhook_id
      - webhook_is_gone
    DisputeRequest:
      type: object
      properties:
        version:
          type: integer
          description: Refuse if it has been corrected since.
        player:
          type: string
          minLength: 1
          description: Left out, the player of `On-Behalf-Of`. An organizer may name
            anyone.
        reason:
          type: string
          default: ''
    DoubtfulRowsEnum:
      enum:
      - correct
      - keep
      - add
      type: string
      description: |-
        * `correct` - correct
        * `keep` - keep
        * `add` - add
    DraftEntryRequest:
      type: object
      properties:
        captains:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 64
        by_lot:
          type: boolean
          default: false
          description: 'Without `captains`: draw them, rather than take the best rated.'
        snake:
          type: boolean
          default: true
          description: A, B, B, A rather than A, B, A, B.
    DraftPickRequest:
      type: object
      properties:
        version:
          type: integer
          description: The `version` that the person saw. If it has moved on, 409.
        player:
          type: string
          minLength: 1
      required:
      - player
    DraftState:
      type: object
      properties:
        teams:
          type: array
          items:
            $ref: '#/components/schemas/LobbyTeam'
          description: The picks, captain first, and the odds if each takes the strongest
            player left.
        snake:
          type: boolean
        turn:
          type: integer
          description: The team to pick, from 1.
        available:
          type: array
          items:
            type: string
        suggestion:
          type: string
          nullable: true
      required:
      - available
      - snake
      - suggestion
      - teams
      - turn
    Duty:
      type: object
      properties:
        is_on:
          type: boolean
        channel_id:
          type: string
          description: The message's channel, or the voice channels' category.
        problems:
          type: array
          items:
            type: string
          readOnly: true
          description: What Discord refuses, and what to do about it.
      required:
      - is_on
      - problems
    DutyRequest:
      type: object
      properties:
        is_on:
          type: boolean
        channel_id:
          type: string
          description: The message's channel, or the voice channels' category.
      required:
      - is_on
    Easing:
      type: object
      properties:
        matched_as:
          type: number
          format: double
          description: The mean that teams are made with.
        games_left:
          type: integer
      required:
      - games_left
      - matched_as
    Entrant:
      type: object
      properties:
        seed:
          type: integer
        name:
          type: string
        players:
          type: array
          items:
            type: string
        chance:
          type: number
          format: double
          description: Of the title.
        place:
          type: integer
          nullable: true
          description: 1, 2 or 3.
        withdrawn:
          type: boolean
      required:
      - chance
      - name
      - place
      - players
      - seed
      - withdrawn
    Error:
      type: object
      properties:
        message:
          type: string
          description: A sentence that can be shown to a person.
        errors:
          type: array
          items:
            $ref: '#/components/schemas/Problem'
      required:
      - errors
      - message
    Event:
      type: object
      properties:
        id:
          type: integer
        at:
          type: string
          format: date-time
        actor:
          type: string
        action:
          type: string
          description: '`noun.verb`, such as `game.recorded`.'
        subject_id:
          type: integer
          nullable: true
          description: The id of the game, lobby or other noun.
        subject_name:
          type: string
        before:
          type: object
          additionalProperties: {}
        after:
          type: object
          additionalProperties: {}
          description: Players appear as lists of ids under `players`.
      required:
      - action
      - actor
      - after
      - at
      - before
      - id
      - subject_id
      - subject_name
    Fairness:
      type: object
      properties:
        verdict:
          $ref: '#/components/schemas/ReportVerdict'
        style:
          type: string
        many_sides:
          type: boolean
        true_favourite:
          allOf:
          - $ref: '#/components/schemas/FairnessEstimate'
          nullable: true
        random_favourite:
          allOf:
          - $ref: '#/components/schemas/FairnessEstimate'
          nullable: true
        true_even_share:
          type: number
          format: double
          nullable: true
        summary:
          allOf:
          - $ref: '#/components/schemas/ReportSummary'
          nullable: true
        periods:
          type: array
          items:
            $ref: '#/components/schemas/ReportPeriod'
        origins:
          type: array
          items:
            $ref: '#/components/schemas/ReportOrigin'
        calibration:
          $ref: '#/components/schemas/ReportCalibration'
        player_count:
          type: integer
        flagged_count:
          type: integer
        games_left_out:
          type: boolean
        up_to_date:
          type: boolean
      required:
      - calibration
      - flagged_count
      - games_left_out
      - many_sides
      - origins
      - periods
      - player_count
      - random_favourite
      - style
      - summary
      - true_even_share
      - true_favourite
      - up_to_date
      - verdict
    FairnessEstimate:
      type: object
      description: The range holds the truth in over 80% of simulated leagues.
      properties:
        estimate:
          type: number
          format: double
        low:
          type: number
          format: double
        high:
          type: number
          format: double
      required:
      - estimate
      - high
      - low
    FindingEnum:
      enum:
      - too_few_games
      - no_better_than_coin
      - close
      - clear
      type: string
      description: |-
        * `too_few_games` - too_few_games
        * `no_better_than_coin` - no_better_than_coin
        * `close` - close
        * `clear` - clear
    FixedScoreEnum:
      enum:
      - ignore
      - keep
      type: string
      description: |-
        * `ignore` - ignore
        * `keep` - keep
    FormatEnum:
      enum:
      - knockout
      - round_robin
      - groups
      type: string
      description: |-
        * `knockout` - Knockout
        * `round_robin` - Round robin
        * `groups` - Groups, then a knockout
    Game:
      type: object
      properties:
        id:
          type: integer
        mode:
          type: string
        status:
          type: string
        played_at:
          type: string
          example: '2026-03-02T19:30:00Z'
          nullable: true
        map:
          type: string
        notes:
          type: string
        rated:
          type: boolean
        forfeit:
          type: boolean
        teams:
          type: array
          items:
            $ref: '#/components/schemas/GameTeam'
      required:
      - forfeit
      - id
      - map
      - mode
      - notes
      - played_at
      - rated
      - status
      - teams
    GameEntryRequest:
      type: object
      properties:
        teams:
          type: array
          items:
            $ref: '#/components/schemas/TeamEntryRequest'
          maxItems: 128
        played_at:
          type: string
          example: '2026-03-02T19:30:00Z'
          nullable: true
          description: Left out, now.
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
        map:
          type: string
        notes:
          type: string
        rated:
          type: boolean
        forfeit:
          type: boolean
          description: It counts in the table, and is never rated.
        create_players:
          type: boolean
          default: false
          description: Add unknown names as players instead of refusing.
      required:
      - teams
    GameExplanation:
      type: object
      properties:
        summary:
          type: string
          description: Such as “Blue had been expected to win by 4, and won by 1.”
        notes:
          type: array
          items:
            type: string
        expected_margin:
          type: number
          format: double
          nullable: true
          description: In the first team's favour.
      required:
      - expected_margin
      - notes
      - summary
    GameTeam:
      type: object
      properties:
        players:
          type: array
          items:
            type: string
        player_ids:
          type: array
          items:
            type: integer
        rank:
          type: integer
        score:
          type: number
          nullable: true
        sets:
          type: array
          items:
            type: integer
          description: What the team scored in each set. Its score is then the sets
            that it won.
          maxItems: 15
        stats:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: number
              nullable: true
          description: By player, then by stat. Leave out what is unknown.
        win_probability:
          type: number
          format: double
          nullable: true
          description: As known before the game. Null until it is rated.
        rating_changes:
          type: array
          items:
            $ref: '#/components/schemas/RatingChange'
      required:
      - player_ids
      - players
      - rank
      - rating_changes
      - score
      - sets
      - stats
      - win_probability
    GradeAccuracy:
      type: object
      description: Measured on players whom the classifier had not seen.
      properties:
        overall:
          $ref: '#/components/schemas/GradeTally'
        within_one_grade:
          $ref: '#/components/schemas/GradeTally'
        by_grade:
          type: array
          items:
            $ref: '#/components/schemas/GradeTally'
      required:
      - by_grade
      - overall
      - within_one_grade
    GradeCount:
      type: object
      properties:
        grade:
          type: string
        players:
          type: integer
      required:
      - grade
      - players
    GradeJob:
      type: object
      description: A subclass adds `result`, which is null until the first job has
        finished.
      properties:
        up_to_date:
          type: boolean
          description: 'False while a newer result is being made: ask again.'
        progress:
          type: number
          format: double
          description: From 0 to 1.
        result:
          allOf:
          - $ref: '#/components/schemas/GradeSuggestion'
          nullable: true
      required:
      - progress
      - result
      - up_to_date
    GradeSuggestion:
      type: object
      properties:
        grade:
          type: string
        chances:
          type: object
          additionalProperties:
            type: number
          description: By grade.
        stats_used:
          type: array
          items:
            type: string
          description: Those that the league's players have too.
      required:
      - chances
      - grade
      - stats_used
    GradeTally:
      type: object
      properties:
        grade:
          type: string
        players:
          type: integer
        right:
          type: integer
      required:
      - players
      - right
    GradedPlayer:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        rating:
          type: number
          format: double
          description: SBIPR, mixed with any first guess in a player's first games.
        profile:
          $ref: '#/components/schemas/StatProfile'
      required:
      - id
      - name
      - profile
      - rating
    Group:
      type: object
      properties:
        has_link:
          type: boolean
        link:
          type: string
          readOnly: true
          nullable: true
        admits_newcomers:
          type: boolean
          description: Whether people may add themselves by the link.
        players_record:
          type: boolean
          description: Whether players may record their own games.
      required:
      - admits_newcomers
      - has_link
      - link
      - players_record
    GroupLine:
      type: object
      properties:
        place:
          type: integer
        seed:
          type: integer
        name:
          type: string
        played:
          type: integer
        won:
          type: integer
        drawn:
          type: integer
        lost:
          type: integer
        points:
          type: number
          format: double
        scored:
          type: number
          format: double
        conceded:
          type: number
          format: double
      required:
      - conceded
      - drawn
      - lost
      - name
      - place
      - played
      - points
      - scored
      - seed
      - won
    HoldsEnum:
      enum:
      - games
      - roster
      - archive
      type: string
      description: |-
        * `games` - games
        * `roster` - roster
        * `archive` - archive
    Honour:
      type: object
      properties:
        season:
          type: integer
        season_name:
          type: string
        mode:
          type: string
          nullable: true
          description: Null for all modes.
        kind:
          type: string
          description: One of champion, top_scorer, most_improved, best_pair, most_nights,
            players_player.
        holders:
          type: array
          items:
            type: array
            items:
              type: string
          readOnly: true
          description: 'All who are level: each one name, or a pair.'
        figure:
          type: number
          format: double
        reason:
          type: string
          readOnly: true
          description: Such as “14 goals”.
      required:
      - figure
      - holders
      - kind
      - mode
      - reason
      - season
      - season_name
    Import:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        mode:
          type: string
        is_roster:
          type: boolean
          description: A roster is listed under every mode.
        games:
          type: integer
        corrections:
          type: integer
        new_players:
          type: integer
        created_at:
          type: string
          format: date-time
      required:
      - corrections
      - created_at
      - games
      - id
      - is_roster
      - mode
      - name
      - new_players
    ImportReport:
      type: object
      properties:
        added:
          type: integer
          description: Games.
        already_there:
          type: integer
        new_players:
          type: integer
        corrected:
          type: integer
      required:
      - added
      - already_there
      - corrected
      - new_players
    Invitation:
      type: object
      properties:
        id:
          type: integer
        role:
          type: string
        player:
          type: integer
          nullable: true
        expires_at:
          type: string
          format: date-time
      required:
      - expires_at
      - id
      - player
      - role
    InvitationEntryRequest:
      type: object
      properties:
        player:
          type: string
          minLength: 1
          description: The player whom the account will be linked to.
        role:
          type: string
          minLength: 1
          default: player
          description: A key can only invite as `player`.
          pattern: ^(player|organizer|owner)$
    JoinRequest:
      type: object
      properties:
        player:
          type: string
          minLength: 1
          description: Left out, the player of `On-Behalf-Of`. An organizer may name
            anyone.
        party:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 32
        roles:
          type: array
          items:
            type: string
            minLength: 1
          description: What the player will play, favourite first. `Fill` is any other.
            Left out, as last time.
          maxItems: 9
        keeps_place:
          type: boolean
          description: While playing in a smaller queue.
        rejoins:
          type: boolean
          description: Join again after each game. It can be changed during one.
    Key:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
        can_write:
          type: boolean
          default: false
        prefix:
          type: string
          readOnly: true
        created_at:
          type: string
          format: date-time
          readOnly: true
        revoked_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
      required:
      - created_at
      - id
      - name
      - prefix
      - revoked_at
    KeyRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        can_write:
          type: boolean
          default: false
      required:
      - name
    KindEnum:
      enum:
      - together
      - apart
      - pin
      - roles
      - spread
      - newcomers
      type: string
      description: |-
        * `together` - Keep together
        * `apart` - Keep apart
        * `pin` - Pin to a team
        * `roles` - Roles in each team
        * `spread` - Spread over the teams
        * `newcomers` - Spread newcomers out
    Labelled:
      type: object
      properties:
        value:
          type: string
        label:
          type: string
      required:
      - label
      - value
    LayoutEnum:
      enum:
      - row_per_game
      - row_per_player
      - column_per_game
      type: string
      description: |-
        * `row_per_game` - row_per_game
        * `row_per_player` - row_per_player
        * `column_per_game` - column_per_game
    LeaderboardRow:
      type: object
      description: Describes `Row.as_data`, which is many times faster than a serializer.
      properties:
        id:
          type: integer
        name:
          type: string
        rating:
          type: number
          format: double
        mean:
          type: number
          format: double
          description: On the system's own scale.
        uncertainty:
          type: number
          format: double
        games:
          type: integer
        wins:
          type: integer
        draws:
          type: integer
        provisional:
          type: boolean
        active:
          type: boolean
        tier:
          type: string
          nullable: true
          description: Today's, by the official rating.
      required:
      - active
      - draws
      - games
      - id
      - mean
      - name
      - provisional
      - rating
      - tier
      - uncertainty
      - wins
    LeadingRequest:
      type: object
      description: Forms the groups around leaders, who are among the players.
      properties:
        leaders:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 1000
        split:
          type: boolean
          default: false
          description: Each group is a lobby to split, not a team.
        even:
          type: boolean
          nullable: true
          description: Opposing teams trade members until their game is even. Left
            out, they do unless `weights`, `preferences` or `matrix` says who belongs
            where.
        weights:
          $ref: '#/components/schemas/AssociationWeightsRequest'
        preferences:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
              minLength: 1
            description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
            maxItems: 1000
          description: Each member's leaders, favourite first.
        matrix:
          type: array
          items:
            type: array
            items:
              type: number
            maxItems: 1000
          description: Replaces the weights. A row for each leader, with a number
            for each of the other players in the order of `players`. Lower is closer.
          maxItems: 1000
      required:
      - leaders
    League:
      type: object
      properties:
        slug:
          type: string
        name:
          type: string
        time_zone:
          type: string
        is_public:
          type: boolean
        has_titles:
          type: boolean
          description: Each mode is a title, as with board games.
        role:
          type: string
          description: 'What this request may do: `player` or `organizer`.'
        cursor:
          type: integer
          description: Give it to `events/` as `after` to hear only what is new.
      required:
      - cursor
      - has_titles
      - is_public
      - name
      - role
      - slug
      - time_zone
    LeftOut:
      type: object
      properties:
        line:
          type: integer
        text:
          type: string
        reason:
          type: string
      required:
      - line
      - reason
      - text
    LeftOutRequest:
      type: object
      properties:
        line:
          type: integer
        text:
          type: string
          minLength: 1
        reason:
          type: string
          minLength: 1
      required:
      - line
      - reason
      - text
    LineLeftOut:
      type: object
      properties:
        game:
          type: integer
        player:
          type: integer
        name:
          type: string
        reason:
          type: string
      required:
      - game
      - name
      - player
      - reason
    ListQuestion:
      type: object
      properties:
        line:
          type: integer
        text:
          type: string
        did_you_mean:
          type: array
          items:
            type: string
        readings:
          type: array
          items:
            type: array
            items:
              type: string
          description: The names that the text may stand for. `people` has the first
            reading.
      required:
      - did_you_mean
      - line
      - readings
      - text
    ListQuestionRequest:
      type: object
      properties:
        line:
          type: integer
        text:
          type: string
          minLength: 1
        did_you_mean:
          type: array
          items:
            type: string
            minLength: 1
        readings:
          type: array
          items:
            type: array
            items:
              type: string
              minLength: 1
          description: The names that the text may stand for. `people` has the first
            reading.
      required:
      - did_you_mean
      - line
      - readings
      - text
    ListReview:
      type: object
      properties:
        people:
          type: array
          items:
            $ref: '#/components/schemas/ListedPerson'
          readOnly: true
        questions:
          type: array
          items:
            $ref: '#/components/schemas/ListQuestion'
          readOnly: true
        left_out:
          type: array
          items:
            $ref: '#/components/schemas/LeftOut'
          readOnly: true
      required:
      - left_out
      - people
      - questions
    ListReviewRequest:
      type: object
      properties:
        names:
          type: string
          writeOnly: true
          minLength: 1
          description: A roster, or a list copied from a chat.
      required:
      - names
    ListedPerson:
      type: object
      properties:
        name:
          type: string
        player:
          type: integer
          nullable: true
          description: Their id, or null for someone new.
        line:
          type: integer
        reserve:
          type: boolean
        guest_of:
          type: string
          nullable: true
          description: 'For a `+1`: who brings them.'
        details:
          type: array
          items:
            type: string
          description: Such as `strong`, as written.
      required:
      - details
      - guest_of
      - line
      - name
      - player
      - reserve
    ListedPersonRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        player:
          type: integer
          nullable: true
          description: Their id, or null for someone new.
        line:
          type: integer
        reserve:
          type: boolean
        guest_of:
          type: string
          nullable: true
          minLength: 1
          description: 'For a `+1`: who brings them.'
        details:
          type: array
          items:
            type: string
            minLength: 1
          description: Such as `strong`, as written.
      required:
      - details
      - guest_of
      - line
      - name
      - player
      - reserve
    Lobby:
      type: object
      description: Of a `LobbyView`.
      properties:
        id:
          type: integer
        mode:
          type: string
        night:
          type: integer
          nullable: true
        turn:
          type: integer
          description: Its turn in the night, from 1.
        number:
          type: integer
          description: 'What people are shown: its place in its round, or else its
            id.'
        court:
          type: string
          description: Its name, in a night that has courts.
        total:
          type: integer
          nullable: true
          description: Both scores add up to it.
        cup:
          type: integer
          nullable: true
        tie:
          type: integer
          nullable: true
          description: Its number in the cup.
        map:
          type: string
          description: Its game takes it. Empty until it is chosen.
        contest:
          allOf:
          - $ref: '#/components/schemas/Contest'
          nullable: true
          description: In a queue with maps, or a best of several.
        too_soon_until:
          type: string
          format: date-time
          nullable: true
          description: It follows a game that has just ended. Until then, ask which
            one a result is of.
        version:
          type: integer
          description: Rises when its teams, report or result change.
        status:
          type: string
          readOnly: true
          description: drafting, open, played or cancelled.
        is_reported:
          type: boolean
          readOnly: true
          description: It is open, and a player's report waits.
        is_set_aside:
          type: boolean
          description: Its players were put in other teams since, so it no longer
            holds them.
        origin:
          type: string
        system:
          type: string
          description: The rating system that gave the odds.
        matched_on:
          type: string
          description: A sentence, if the teams were matched on something else.
        teams:
          type: array
          items:
            $ref: '#/components/schemas/LobbyTeam'
          description: Empty until a draft is over.
        team_names:
          type: array
          items:
            type: string
          readOnly: true
          description: What people are shown, in the order of `teams`.
        bench:
          type: array
          items:
            type: string
        roles:
          type: object
          additionalProperties:
            type: string
          description: By player.
        doubt:
          allOf:
          - $ref: '#/components/schemas/LobbyDoubt'
          nullable: true
        explanation:
          $ref: '#/components/schemas/LobbyExplanation'
        alternatives:
          type: array
          items:
            $ref: '#/components/schemas/Alternative'
          description: To take one, PATCH the lobby with its teams.
        draft:
          allOf:
          - $ref: '#/components/schemas/DraftState'
          nullable: true
        game:
          type: integer
          nullable: true
        created_at:
          type: string
          format: date-time
      required:
      - alternatives
      - bench
      - contest
      - court
      - created_at
      - cup
      - doubt
      - draft
      - explanation
      - game
      - id
      - is_reported
      - is_set_aside
      - map
      - matched_on
      - mode
      - night
      - number
      - origin
      - roles
      - status
      - system
      - team_names
      - teams
      - tie
      - too_soon_until
      - total
      - turn
      - version
    LobbyDetails:
      type: object
      properties:
        details:
          allOf:
          - $ref: '#/components/schemas/LobbyDetailsEntry'
          nullable: true
          description: Null for a read key, for a player who is not in it, and once
            it is over.
        matchzy:
          allOf:
          - $ref: '#/components/schemas/MatchOffer'
          nullable: true
          description: For organizers, if its players have Steam ids.
      required:
      - details
      - matchzy
    LobbyDetailsEntry:
      type: object
      properties:
        name:
          type: string
        password:
          type: string
        server:
          type: string
    LobbyDoubt:
      type: object
      description: How far the odds can be trusted.
      properties:
        sureness:
          type: string
          description: guess, rough or firm.
        range:
          type: array
          items:
            type: number
            format: double
          nullable: true
          description: Where the first of two teams' true chance lies four times in
            five. Only `joint` gives it.
        unknown:
          type: array
          items:
            type: string
          description: Those with under five games.
        sentence:
          type: string
      required:
      - range
      - sentence
      - sureness
      - unknown
    LobbyEntryRequest:
      type: object
      properties:
        teams:
          type: integer
          description: 'How many teams to make: at first, 2.'
        sizes:
          type: array
          items:
            type: integer
            maximum: 999
            minimum: 1
          description: One size for every team, or one for each. The other players
            are the bench.
          maxItems: 64
        equal:
          type: boolean
          description: 'Without sizes: bench those left over, so that the teams are
            the same size.'
        players:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 256
        wishes:
          type: array
          items:
            $ref: '#/components/schemas/LobbyWishRequest'
          description: For this lobby alone.
          maxItems: 500
        variety:
          type: boolean
          default: false
          description: Prefer fresh teammates and kept wishes, within the mode's tolerance.
        night:
          type: boolean
          default: false
          description: Play it in tonight's gathering, begun if need be. These players
            are then the ones who are here, variety applies, the bench takes turns,
            and the night's unplayed lobby is cancelled.
        draft:
          allOf:
          - $ref: '#/components/schemas/DraftEntryRequest'
          description: Have captains pick the teams.
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
        create_players:
          type: boolean
          default: false
          description: Add unknown names as players instead of refusing.
      required:
      - players
    LobbyExplanation:
      type: object
      description: The three lists are the win chances of other splits. They are empty
        for ready-made teams.
      properties:
        sentences:
          type: array
          items:
            type: string
          description: Safe for anyone to read.
        given_up:
          type: number
          format: double
          description: Win chance given up against the closest split.
        proven:
          type: boolean
          description: Whether none is closer than `best`.
        best:
          type: array
          items:
            type: number
            format: double
        random:
          type: array
          items:
            type: number
            format: double
        greedy:
          type: array
          items:
            type: number
            format: double
        broken_wishes:
          type: array
          items:
            $ref: '#/components/schemas/BrokenWish'
      required:
      - best
      - broken_wishes
      - given_up
      - greedy
      - proven
      - random
      - sentences
    LobbyMapRequest:
      type: object
      properties:
        map:
          type: string
      required:
      - map
    LobbyResultRequest:
      type: object
      description: In the order of the lobby's teams.
      properties:
        ranks:
          type: array
          items:
            type: integer
          maxItems: 128
        scores:
          type: array
          items:
            type: number
          maxItems: 128
        sets:
          type: array
          items:
            type: array
            items:
              type: integer
            description: What the team scored in each set. Its score is then the sets
              that it won.
            maxItems: 15
          description: A list for each team, such as [[6, 3, 10], [4, 6, 7]].
          maxItems: 128
        stats:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: number
              nullable: true
          description: By player, then by stat. Leave out what is unknown.
        version:
          type: integer
          description: The `version` that the person saw. If it has moved on, 409.
        rated:
          type: boolean
          description: False moves no rating.
        forfeit:
          type: boolean
          description: It counts in the table, unrated.
    LobbySubstitutionRequest:
      type: object
      properties:
        version:
          type: integer
          description: The `version` that the person saw. If it has moved on, 409.
        leaving:
          type: string
          minLength: 1
        joining:
          type: string
          minLength: 1
        rebalance:
          type: boolean
          default: false
          description: Make the smallest change that restores balance, rather than
            only offer it.
        to_bench:
          type: boolean
          default: false
          description: The leaving player stays, on the bench.
    LobbyTeam:
      type: object
      properties:
        players:
          type: array
          items:
            type: string
        win_probability:
          type: number
          format: double
      required:
      - players
      - win_probability
    LobbyWishRequest:
      type: object
      properties:
        kind:
          type: string
          minLength: 1
          pattern: ^(together|apart|pin|spread)$
        players:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 256
        must:
          type: boolean
          default: false
        team:
          type: integer
          description: For a pin, from 1.
      required:
      - kind
      - players
    LoneScoreEnum:
      enum:
      - winners
      - losers
      - ignore
      type: string
      description: |-
        * `winners` - winners
        * `losers` - losers
        * `ignore` - ignore
    Lookalike:
      type: object
      properties:
        name:
          type: string
        other:
          type: string
        reason:
          type: string
      required:
      - name
      - other
      - reason
    MapByEnum:
      enum:
      - lot
      - vote
      - bans
      type: string
      description: |-
        * `lot` - By lot, avoiding the latest
        * `vote` - By the players' vote
        * `bans` - By the captains' bans
    MapChoiceRequest:
      type: object
      properties:
        player:
          type: string
          minLength: 1
          description: Left out, the player of `On-Behalf-Of`. An organizer may name
            anyone.
        map:
          type: string
          minLength: 1
      required:
      - map
    MapOnOffer:
      type: object
      properties:
        name:
          type: string
        is_banned:
          type: boolean
        votes:
          type: integer
      required:
      - is_banned
      - name
      - votes
    MarksRequest:
      type: object
      properties:
        player:
          type: string
          minLength: 1
          description: Left out, the player of `On-Behalf-Of`. An organizer may name
            anyone.
        paid:
          type: boolean
        no_show:
          type: boolean
    MatchOffer:
      type: object
      properties:
        url:
          type: string
          description: Of the match file. Whoever has it can say who won.
        command:
          type: string
          description: The line to paste into the server.
        lacks:
          type: string
          description: Why those two are empty, if they are.
      required:
      - command
      - lacks
      - url
    MatchingRules:
      type: object
      properties:
        tolerance:
          type: number
          description: Points of win chance that wishes and variety may cost.
        objective:
          type: string
          pattern: ^(mean|sbatr)$
        ease_newcomers:
          type: boolean
      required:
      - ease_newcomers
      - objective
      - tolerance
    Member:
      type: object
      properties:
        id:
          type: integer
        username:
          type: string
        role:
          type: string
          description: '`player`, `organizer` or `owner`.'
      required:
      - id
      - role
      - username
    Mention:
      type: object
      properties:
        id:
          type: string
        where:
          type: string
        before:
          type: string
        name:
          type: string
        after:
          type: string
        is_sure:
          type: boolean
          description: '`anonymise/` replaces the sure ones and leaves the others,
            unless told otherwise.'
      required:
      - after
      - before
      - id
      - is_sure
      - name
      - where
    MergeRequest:
      type: object
      properties:
        into:
          type: string
          minLength: 1
          description: 'The player who stays: a name, an alias or `id:12`.'
      required:
      - into
    MethodFigures:
      type: object
      description: On the scale of the round's `basis`.
      properties:
        sbgmf:
          type: number
          format: double
          description: The largest SBGF.
        mean:
          type: number
          format: double
          description: Of the lobbies' SBGF.
        variance:
          type: number
          format: double
          description: Of the lobbies' SBGF.
        spread:
          type: number
          format: double
          description: The mean of the lobbies' spreads.
        worst_odds:
          type: number
          format: double
          description: The highest chance that any team has.
        musts_broken:
          type: integer
        preferences_broken:
          type: integer
        mean_degree:
          type: number
          format: double
          nullable: true
          description: From members to their leaders.
      required:
      - mean
      - mean_degree
      - musts_broken
      - preferences_broken
      - sbgmf
      - spread
      - variance
      - worst_odds
    MethodOutcome:
      type: object
      properties:
        method:
          type: string
        figures:
          allOf:
          - $ref: '#/components/schemas/MethodFigures'
          nullable: true
        refusal:
          type: string
          nullable: true
      required:
      - figures
      - method
      - refusal
    Mode:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        slug:
          type: string
          readOnly: true
          description: What every route takes as `mode`.
        name:
          type: string
        is_default:
          type: boolean
        high_score_wins:
          type: boolean
        stat_names:
          type: array
          items:
            type: string
          maxItems: 64
        scoring:
          allOf:
          - $ref: '#/components/schemas/ScoringEnum'
          description: |-
            What the pages ask for first.

            * `score` - A score for each team, or just the winner
            * `sets` - Sets, such as 6–4, 3–6, 10–7
            * `places` - A place or a score for each player
        team_size:
          type: integer
          nullable: true
          description: What nights, rounds and new queues start from. With null, everyone
            there plays.
        venue:
          type: string
          description: 'Such as “court”: the word for a round''s lobbies.'
        team_names:
          type: array
          items:
            type: string
          description: From the first team on. One that is empty or missing goes by
            its colour.
          maxItems: 4
        team_colours:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/TeamColoursEnum'
            - $ref: '#/components/schemas/BlankEnum'
          description: From the first team on. One that is empty or missing has the
            usual colour.
          maxItems: 4
      required:
      - id
      - name
      - slug
    NameClaim:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
          description: The player's.
        name:
          type: string
          readOnly: true
        devices:
          type: integer
          readOnly: true
        claimed_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          description: By the latest device.
        account:
          type: string
          nullable: true
          description: A member's username.
        is_put_out:
          type: boolean
          readOnly: true
      required:
      - account
      - claimed_at
      - devices
      - id
      - is_put_out
      - name
    Network:
      type: object
      properties:
        summary:
          type: string
        warning:
          type: string
        games:
          type: integer
        players:
          type: integer
        links:
          type: integer
        meetings:
          type: integer
        assortativity:
          type: number
          format: double
          nullable: true
        shape:
          allOf:
          - $ref: '#/components/schemas/ReportShape'
          nullable: true
        group_count:
          type: integer
        groups:
          type: array
          items:
            $ref: '#/components/schemas/ReportGroup'
        rating_bins:
          type: array
          items:
            $ref: '#/components/schemas/ReportRatingBin'
        bin_graph:
          type: array
          items:
            type: array
            items:
              type: integer
        games_played:
          type: array
          items:
            $ref: '#/components/schemas/ReportBar'
        degrees:
          type: array
          items:
            $ref: '#/components/schemas/ReportBar'
        model:
          allOf:
          - $ref: '#/components/schemas/ReportFittedModel'
          nullable: true
        picture:
          $ref: '#/components/schemas/ReportPicture'
        up_to_date:
          type: boolean
      required:
      - assortativity
      - bin_graph
      - degrees
      - games
      - games_played
      - group_count
      - groups
      - links
      - meetings
      - model
      - picture
      - players
      - rating_bins
      - shape
      - summary
      - up_to_date
      - warning
    NewInvitation:
      type: object
      properties:
        id:
          type: integer
        role:
          type: string
        player:
          type: integer
          nullable: true
        expires_at:
          type: string
          format: date-time
        secret:
          type: string
          nullable: true
          description: 'The link to pass on. Shown once: null in a repeat.'
      required:
      - expires_at
      - id
      - player
      - role
      - secret
    NewKey:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
        can_write:
          type: boolean
          default: false
        prefix:
          type: string
          readOnly: true
        created_at:
          type: string
          format: date-time
          readOnly: true
        revoked_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
        secret:
          type: string
          nullable: true
          description: 'What to send as `Authorization: Bearer`. Shown once: null
            in a repeat.'
      required:
      - created_at
      - id
      - name
      - prefix
      - revoked_at
      - secret
    NewModeRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        is_default:
          type: boolean
        high_score_wins:
          type: boolean
        stat_names:
          type: array
          items:
            type: string
            minLength: 1
          maxItems: 64
        scoring:
          allOf:
          - $ref: '#/components/schemas/ScoringEnum'
          description: |-
            What the pages ask for first.

            * `score` - A score for each team, or just the winner
            * `sets` - Sets, such as 6–4, 3–6, 10–7
            * `places` - A place or a score for each player
        team_size:
          type: integer
          nullable: true
          description: What nights, rounds and new queues start from. With null, everyone
            there plays.
        venue:
          type: string
          description: 'Such as “court”: the word for a round''s lobbies.'
        team_names:
          type: array
          items:
            type: string
          description: From the first team on. One that is empty or missing goes by
            its colour.
          maxItems: 4
        team_colours:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/TeamColoursEnum'
            - $ref: '#/components/schemas/BlankEnum'
          description: From the first team on. One that is empty or missing has the
            usual colour.
          maxItems: 4
        preset:
          type: string
          minLength: 1
          description: football, padel, table, video_game, board_games or other. It
            sets the table, the rule for confirming reports, and the fields that are
            left out.
      required:
      - name
    NewQueueRequest:
      type: object
      properties:
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
        name:
          type: string
          minLength: 1
          maxLength: 80
        is_open:
          type: boolean
          title: Open
          description: Closing a queue sends everyone in it home.
        teams_by:
          allOf:
          - $ref: '#/components/schemas/TeamsByEnum'
          title: Teams made by
        ready_seconds:
          type: integer
          maximum: 3600
          minimum: 0
          title: Seconds to get ready
          description: Whoever has not answered by then is dropped. With 0, games
            start without asking.
        draft_minutes:
          type: integer
          maximum: 1440
          minimum: 1
          title: Minutes for a draft
          description: If the captains have not finished by then, the balancer does.
        ticket_minutes:
          type: integer
          maximum: 10080
          minimum: 1
          title: Minutes a place is kept
          description: Joining again starts this time afresh, and keeps the place.
        lobby_minutes:
          type: integer
          maximum: 10080
          minimum: 1
          title: Minutes to play and report
          description: A lobby with no report by then is cancelled, which frees its
            players.
        dodge_minutes:
          type: integer
          maximum: 1440
          minimum: 0
          title: Minutes of cooldown for dodging
          description: For a second ready check declined or missed within a day. Each
            further one doubles it. With 0 there is none.
        maps:
          type: array
          items:
            type: string
            minLength: 1
          description: The pool to choose from.
          maxItems: 20
        map_by:
          allOf:
          - $ref: '#/components/schemas/MapByEnum'
          title: Maps are chosen
        map_seconds:
          type: integer
          maximum: 3600
          minimum: 5
          title: Seconds for the vote, or for each ban
          description: After that the votes so far decide, or a map is banned by lot.
        best_of:
          type: integer
          maximum: 9
          minimum: 1
          description: The same two teams play on until one has won most of so many
            games. Each game is rated.
        locks_lobbies:
          type: boolean
          title: Give each lobby a name and a password
          description: For whoever hosts the game to type in.
        server:
          type: string
          description: For its lobbies' details. Only organizers are told it.
        team_size:
          type: integer
          maximum: 32
          minimum: 1
          description: Players in a team
        team_count:
          type: integer
          maximum: 128
          minimum: 2
          description: Teams in a game
        policy:
          allOf:
          - $ref: '#/components/schemas/PolicyEnum'
          description: |-
            Who plays next

            * `fill` - fill
            * `skill` - skill
        ease_newcomers:
          type: boolean
          description: Match newcomers as weaker than their rating
        widen:
          type: boolean
          description: Accept less even games as players wait
        pair_newcomers:
          type: boolean
          description: Pair newcomers at random when they have no good game
        protect_top:
          type: boolean
          description: Keep top players out of random pairings
        within_grades:
          type: boolean
          description: Match players within their grade
        longest_wait:
          type: integer
          maximum: 86400
          minimum: 0
          description: Seconds before any game will do (0 for never)
        round_seconds:
          type: integer
          maximum: 3600
          minimum: 1
          description: Seconds between widenings
        top_above:
          type: number
          description: Starting sigmas above which a player is a top player
          maximum: 10
          minimum: -3
        duel_quality:
          type: number
          description: Share of a perfect 1v1's quality that will do
          maximum: 1
          minimum: 0
        team_quality:
          type: number
          description: Quality of a team game that will do
          maximum: 1
          minimum: -10
      required:
      - name
    NewReportRequest:
      type: object
      description: A `lobby` with its result in the order of its teams; or else `teams`,
        with their result.
      properties:
        ranks:
          type: array
          items:
            type: integer
          maxItems: 128
        scores:
          type: array
          items:
            type: number
          maxItems: 128
        sets:
          type: array
          items:
            type: array
            items:
              type: integer
            description: What the team scored in each set. Its score is then the sets
              that it won.
            maxItems: 15
          description: A list for each team, such as [[6, 3, 10], [4, 6, 7]].
          maxItems: 128
        stats:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: number
              nullable: true
          description: By player, then by stat. Leave out what is unknown.
        played:
          type: boolean
          default: true
          description: False has the lobby cancelled.
        player:
          type: string
          minLength: 1
          description: Left out, the player of `On-Behalf-Of`. An organizer may name
            anyone.
        lobby:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        lobby_version:
          type: integer
          description: The `version` that the person saw. If it has moved on, 409.
        teams:
          type: array
          items:
            $ref: '#/components/schemas/TeamEntryRequest'
          maxItems: 128
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
        another_game:
          type: boolean
          description: 'With `teams`: it is not the same game that somebody else has
            just recorded.'
        together:
          type: boolean
          description: 'With one team in `teams`: all won (rank 1) or lost (rank 2)
            together.'
    NewWebhookRequest:
      type: object
      properties:
        actions:
          type: array
          items:
            type: string
            minLength: 1
          description: Actions or nouns, such as `game.recorded` or `lobby`. Empty
            for all.
          maxItems: 100
        url:
          type: string
          minLength: 1
          description: It is never shown again.
          maxLength: 2000
        format:
          type: string
          minLength: 1
          description: '`json`, `discord`, `slack` or `mattermost`. Left out, `json`
            unless the address is Discord''s or Slack''s.'
          pattern: ^(discord|slack|mattermost|json)$
      required:
      - url
    NewcomerStatsRequest:
      type: object
      properties:
        stats:
          type: object
          additionalProperties:
            type: number
          description: Totals, with `games` for how many games they cover. Leave out
            what is unknown.
      required:
      - stats
    NextRoundRequest:
      type: object
      properties:
        round:
          type: integer
          minimum: 1
          description: Its number. If it has begun, nothing changes.
        anyway:
          type: boolean
          default: false
          description: Start although some games have no result. They still take one.
    NextTeamsRequest:
      type: object
      properties:
        way:
          allOf:
          - $ref: '#/components/schemas/NextTeamsWayEnum'
          default: reshuffle
        version:
          type: integer
          description: The `version` that the person saw. If it has moved on, 409.
    NextTeamsWayEnum:
      enum:
      - reshuffle
      - rematch
      - winner_stays
      type: string
      description: |-
        * `reshuffle` - reshuffle
        * `rematch` - rematch
        * `winner_stays` - winner_stays
    Night:
      type: object
      properties:
        id:
          type: integer
        mode:
          type: string
        version:
          type: integer
          description: Rises when someone comes or goes, and when teams are made or
            end.
        status:
          type: string
          readOnly: true
          description: '`planned`, `live`, `ended` or `called_off`.'
        is_live:
          type: boolean
        started_at:
          type: string
          format: date-time
          description: Until it begins, its `starts_at`.
        ended_at:
          type: string
          format: date-time
          nullable: true
        starts_at:
          type: string
          format: date-time
          nullable: true
          description: Null unless it was planned ahead.
        opens_at:
          type: string
          format: date-time
          nullable: true
          description: Null once players can take a place.
        series:
          type: integer
          nullable: true
          description: Shared by weekly nights.
        place:
          type: string
        note:
          type: string
        capacity:
          type: integer
          nullable: true
        signed_up:
          type: array
          items:
            type: string
          readOnly: true
          description: Those who have a place, in order.
        waiting:
          type: array
          items:
            type: string
          readOnly: true
          description: The wait list, in order.
        out:
          type: array
          items:
            type: string
          readOnly: true
        here:
          type: array
          items:
            type: string
          readOnly: true
        left:
          type: array
          items:
            type: string
          readOnly: true
        teams:
          type: integer
          description: '0, only in a mode scored by places: as many as the players
            fill.'
        sizes:
          type: array
          items:
            type: integer
        equal:
          type: boolean
        lobbies:
          type: array
          items:
            type: integer
          readOnly: true
          description: Ids, latest first, without the cancelled ones.
      required:
      - capacity
      - ended_at
      - equal
      - here
      - id
      - is_live
      - left
      - lobbies
      - mode
      - note
      - opens_at
      - out
      - place
      - series
      - signed_up
      - sizes
      - started_at
      - starts_at
      - status
      - teams
      - version
      - waiting
    NightEntryRequest:
      type: object
      properties:
        teams:
          type: integer
          description: 'How many teams to make: at first, 2.'
        sizes:
          type: array
          items:
            type: integer
            maximum: 999
            minimum: 1
          description: One size for every team, or one for each. The other players
            are the bench.
          maxItems: 64
        equal:
          type: boolean
          description: 'Without sizes: bench those left over, so that the teams are
            the same size.'
        arrived:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 256
        left:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 256
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
        create_players:
          type: boolean
          default: false
          description: Add unknown names as players instead of refusing.
        starts_at:
          type: string
          format: date-time
          description: A time to come plans a night. Without an offset, it is in the
            league's zone.
        place:
          type: string
        note:
          type: string
        capacity:
          type: integer
          maximum: 5000
          minimum: 1
          nullable: true
        weekly:
          type: boolean
          description: In POST, repeat it every week. In PATCH, make the later weeks
            like it.
    NightStanding:
      type: object
      properties:
        place:
          type: integer
          nullable: true
          description: Null for someone who only sat out.
        name:
          type: string
        won:
          type: integer
        drawn:
          type: integer
        lost:
          type: integer
        points:
          type: number
          format: double
        sat_out:
          type: integer
        gain:
          type: number
          format: double
          readOnly: true
          description: In the official rating.
      required:
      - drawn
      - gain
      - lost
      - name
      - place
      - points
      - sat_out
      - won
    Notices:
      type: object
      properties:
        notices:
          type: array
          items:
            type: string
      required:
      - notices
    NumbersEnum:
      enum:
      - scores
      - places
      type: string
      description: |-
        * `scores` - scores
        * `places` - places
    OddNamesEnum:
      enum:
      - skip
      - keep
      type: string
      description: |-
        * `skip` - skip
        * `keep` - keep
    OneTimeLink:
      type: object
      properties:
        secret:
          type: string
          nullable: true
          description: 'The link to pass on. It works once. Shown once: null in a
            repeat.'
      required:
      - secret
    OpinionCounts:
      type: object
      properties:
        given:
          type: integer
          description: How many people have given an opinion.
        waiting:
          type: integer
          description: How many are new or changed, and not yet counted.
        needed:
          type: integer
          description: How many more make the next batch.
        placed:
          type: integer
          description: On how many players the ratings use a consensus now.
      required:
      - given
      - needed
      - placed
      - waiting
    OpinionRequest:
      type: object
      description: Either `order` or `tiers`, strongest first. The caller's own name
        is left out.
      properties:
        order:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 500
        tiers:
          type: array
          items:
            type: array
            items:
              type: string
              minLength: 1
            description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
            maxItems: 500
          description: Groups of players who are about equal.
          maxItems: 500
        at_once:
          type: boolean
          nullable: true
          description: An organizer's may count at once, and can then be read off
            the ratings. Left out, it does so unless `On-Behalf-Of` names a player.
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
    OutcomeEnum:
      enum:
      - won
      - drew
      - lost
      type: string
      description: |-
        * `won` - won
        * `drew` - drew
        * `lost` - lost
    PaginatedCupBriefList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/CupBrief'
    PaginatedCupTitleList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/CupTitle'
    PaginatedDeliveryList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Delivery'
    PaginatedDestinationList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Destination'
    PaginatedDiscordClaimList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/DiscordClaim'
    PaginatedEventList:
      type: object
      required:
      - next
      - previous
      - results
      - cursor
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        cursor:
          type: integer
          description: Send it as `after` next time.
    PaginatedGameList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Game'
    PaginatedGradedPlayerList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/GradedPlayer'
    PaginatedHonourList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Honour'
    PaginatedImportList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Import'
    PaginatedInvitationList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Invitation'
    PaginatedKeyList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Key'
    PaginatedLeaderboardRowList:
      type: object
      required:
      - next
      - previous
      - results
      - system
      - up_to_date
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/LeaderboardRow'
        system:
          type: string
        up_to_date:
          type: boolean
          description: False while ratings are catching up.
    PaginatedLobbyList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Lobby'
    PaginatedMemberList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Member'
    PaginatedMentionList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Mention'
    PaginatedModeList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Mode'
    PaginatedNameClaimList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/NameClaim'
    PaginatedNightList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Night'
    PaginatedPlayerList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Player'
    PaginatedQueueList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Queue'
    PaginatedRatingStepList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/RatingStep'
    PaginatedRatingSystemList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/RatingSystem'
    PaginatedReadyCheckList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/ReadyCheck'
    PaginatedReportGamePointList:
      type: object
      required:
      - next
      - previous
      - results
      - up_to_date
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/ReportGamePoint'
        up_to_date:
          type: boolean
    PaginatedReportPlayerFiguresList:
      type: object
      required:
      - next
      - previous
      - results
      - up_to_date
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/ReportPlayerFigures'
        up_to_date:
          type: boolean
    PaginatedReportRoundPointList:
      type: object
      required:
      - next
      - previous
      - results
      - up_to_date
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/ReportRoundPoint'
        up_to_date:
          type: boolean
    PaginatedResultReportList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/ResultReport'
    PaginatedRoleChoiceList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/RoleChoice'
    PaginatedRoundSummaryList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/RoundSummary'
    PaginatedSeasonList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Season'
    PaginatedSignUpRecordList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/SignUpRecord'
    PaginatedTableRowList:
      type: object
      required:
      - next
      - previous
      - results
      - rank_by
      - up_to_date
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/TableRow'
        rank_by:
          type: string
        up_to_date:
          type: boolean
          description: False while ratings are catching up.
    PaginatedTabletList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Tablet'
    PaginatedTicketList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Ticket'
    PaginatedUploadList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Upload'
    PaginatedWishList:
      type: object
      required:
      - next
      - previous
      - results
      properties:
        next:
          type: string
          format: uri
          nullable: true
        previous:
          type: string
          format: uri
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Wish'
    PatchedBotDutiesRequest:
      type: object
      properties:
        queue_message:
          $ref: '#/components/schemas/DutyRequest'
        voice:
          $ref: '#/components/schemas/DutyRequest'
        tier_roles:
          $ref: '#/components/schemas/DutyRequest'
    PatchedCourtsEntryRequest:
      type: object
      properties:
        way:
          allOf:
          - $ref: '#/components/schemas/CourtsEntryWayEnum'
          description: |-
            At first, `mixer`.

            * `mixer` - Mixer (Americano)
            * `standing` - By standing (Mexicano)
            * `up_and_down` - Up and down
            * `open_play` - Open play
            * `rota` - Teams that stay, by rota
            * `winner_stays` - Teams that stay, winner stays on
            * `cup` - A cup
        courts:
          oneOf:
          - type: integer
          - type: array
            items:
              type: string
            maxItems: 64
          description: How many, or their names.
        team_size:
          type: integer
          maximum: 11
          minimum: 1
          nullable: true
          description: At first the mode's, or else 2.
        total:
          type: integer
          maximum: 999
          minimum: 1
          nullable: true
          description: Games go to this many points in all, and one score gives the
            other.
        rounds:
          type: integer
          maximum: 40
          minimum: 1
          nullable: true
          description: A mixer plans this many ahead.
        teams:
          type: integer
          maximum: 64
          minimum: 1
          nullable: true
          description: How many teams stay.
        cup:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          nullable: true
          description: The id of the cup whose games get the courts.
        paused:
          type: boolean
          description: Free courts stay empty.
        new_teams:
          type: boolean
          default: false
          description: Draw the teams that stay afresh.
        version:
          type: integer
          description: The `version` that the person saw. If it has moved on, 409.
    PatchedCupNameRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
    PatchedGameEntryRequest:
      type: object
      properties:
        teams:
          type: array
          items:
            $ref: '#/components/schemas/TeamEntryRequest'
          maxItems: 128
        played_at:
          type: string
          example: '2026-03-02T19:30:00Z'
          nullable: true
          description: Left out, now.
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
        map:
          type: string
        notes:
          type: string
        rated:
          type: boolean
        forfeit:
          type: boolean
          description: It counts in the table, and is never rated.
        create_players:
          type: boolean
          default: false
          description: Add unknown names as players instead of refusing.
    PatchedGroupRequest:
      type: object
      properties:
        has_link:
          type: boolean
        admits_newcomers:
          type: boolean
          description: Whether people may add themselves by the link.
        players_record:
          type: boolean
          description: Whether players may record their own games.
    PatchedLeagueChangeRequest:
      type: object
      properties:
        has_titles:
          type: boolean
          description: Each mode is a title, as with board games.
    PatchedLineupRequest:
      type: object
      properties:
        version:
          type: integer
          description: The `version` that the person saw. If it has moved on, 409.
        teams:
          type: array
          items:
            type: array
            items:
              type: string
              minLength: 1
            description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
            maxItems: 256
          maxItems: 128
    PatchedLobbyDetailsEntryRequest:
      type: object
      properties:
        name:
          type: string
        password:
          type: string
        server:
          type: string
    PatchedMatchingRulesRequest:
      type: object
      properties:
        tolerance:
          type: number
          description: Points of win chance that wishes and variety may cost.
        objective:
          type: string
          minLength: 1
          pattern: ^(mean|sbatr)$
        ease_newcomers:
          type: boolean
    PatchedModeRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        is_default:
          type: boolean
        high_score_wins:
          type: boolean
        stat_names:
          type: array
          items:
            type: string
            minLength: 1
          maxItems: 64
        scoring:
          allOf:
          - $ref: '#/components/schemas/ScoringEnum'
          description: |-
            What the pages ask for first.

            * `score` - A score for each team, or just the winner
            * `sets` - Sets, such as 6–4, 3–6, 10–7
            * `places` - A place or a score for each player
        team_size:
          type: integer
          nullable: true
          description: What nights, rounds and new queues start from. With null, everyone
            there plays.
        venue:
          type: string
          description: 'Such as “court”: the word for a round''s lobbies.'
        team_names:
          type: array
          items:
            type: string
          description: From the first team on. One that is empty or missing goes by
            its colour.
          maxItems: 4
        team_colours:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/TeamColoursEnum'
            - $ref: '#/components/schemas/BlankEnum'
          description: From the first team on. One that is empty or missing has the
            usual colour.
          maxItems: 4
    PatchedNameClaimRequest:
      type: object
      properties:
        account:
          type: string
          nullable: true
          minLength: 1
          description: A member's username.
    PatchedNightEntryRequest:
      type: object
      properties:
        teams:
          type: integer
          description: 'How many teams to make: at first, 2.'
        sizes:
          type: array
          items:
            type: integer
            maximum: 999
            minimum: 1
          description: One size for every team, or one for each. The other players
            are the bench.
          maxItems: 64
        equal:
          type: boolean
          description: 'Without sizes: bench those left over, so that the teams are
            the same size.'
        arrived:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 256
        left:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 256
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
        create_players:
          type: boolean
          default: false
          description: Add unknown names as players instead of refusing.
        starts_at:
          type: string
          format: date-time
          description: A time to come plans a night. Without an offset, it is in the
            league's zone.
        place:
          type: string
        note:
          type: string
        capacity:
          type: integer
          maximum: 5000
          minimum: 1
          nullable: true
        weekly:
          type: boolean
          description: In POST, repeat it every week. In PATCH, make the later weeks
            like it.
    PatchedPlayerRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        is_guest:
          type: boolean
        first_guess:
          type: number
          format: double
          writeOnly: true
          nullable: true
          description: -1 is a beginner, 0 average, 1 an expert.
        discord_id:
          type: string
          description: Empty if not known. A read key is never told it, and a player
            only their own.
        steam_id:
          type: string
          description: Empty if not known. A read key is never told it, and a player
            only their own.
        suspended_until:
          type: string
          format: date-time
          nullable: true
          description: Until then they join no queue. Null or a past time lifts it.
        suspension_reason:
          type: string
          description: Only organizers and the player are told it.
    PatchedQueueRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 80
        is_open:
          type: boolean
          title: Open
          description: Closing a queue sends everyone in it home.
        teams_by:
          allOf:
          - $ref: '#/components/schemas/TeamsByEnum'
          title: Teams made by
        ready_seconds:
          type: integer
          maximum: 3600
          minimum: 0
          title: Seconds to get ready
          description: Whoever has not answered by then is dropped. With 0, games
            start without asking.
        draft_minutes:
          type: integer
          maximum: 1440
          minimum: 1
          title: Minutes for a draft
          description: If the captains have not finished by then, the balancer does.
        ticket_minutes:
          type: integer
          maximum: 10080
          minimum: 1
          title: Minutes a place is kept
          description: Joining again starts this time afresh, and keeps the place.
        lobby_minutes:
          type: integer
          maximum: 10080
          minimum: 1
          title: Minutes to play and report
          description: A lobby with no report by then is cancelled, which frees its
            players.
        dodge_minutes:
          type: integer
          maximum: 1440
          minimum: 0
          title: Minutes of cooldown for dodging
          description: For a second ready check declined or missed within a day. Each
            further one doubles it. With 0 there is none.
        maps:
          type: array
          items:
            type: string
            minLength: 1
          description: The pool to choose from.
          maxItems: 20
        map_by:
          allOf:
          - $ref: '#/components/schemas/MapByEnum'
          title: Maps are chosen
        map_seconds:
          type: integer
          maximum: 3600
          minimum: 5
          title: Seconds for the vote, or for each ban
          description: After that the votes so far decide, or a map is banned by lot.
        best_of:
          type: integer
          maximum: 9
          minimum: 1
          description: The same two teams play on until one has won most of so many
            games. Each game is rated.
        locks_lobbies:
          type: boolean
          title: Give each lobby a name and a password
          description: For whoever hosts the game to type in.
        server:
          type: string
          description: For its lobbies' details. Only organizers are told it.
        team_size:
          type: integer
          maximum: 32
          minimum: 1
          description: Players in a team
        team_count:
          type: integer
          maximum: 128
          minimum: 2
          description: Teams in a game
        policy:
          allOf:
          - $ref: '#/components/schemas/PolicyEnum'
          description: |-
            Who plays next

            * `fill` - fill
            * `skill` - skill
        ease_newcomers:
          type: boolean
          description: Match newcomers as weaker than their rating
        widen:
          type: boolean
          description: Accept less even games as players wait
        pair_newcomers:
          type: boolean
          description: Pair newcomers at random when they have no good game
        protect_top:
          type: boolean
          description: Keep top players out of random pairings
        within_grades:
          type: boolean
          description: Match players within their grade
        longest_wait:
          type: integer
          maximum: 86400
          minimum: 0
          description: Seconds before any game will do (0 for never)
        round_seconds:
          type: integer
          maximum: 3600
          minimum: 1
          description: Seconds between widenings
        top_above:
          type: number
          description: Starting sigmas above which a player is a top player
          maximum: 10
          minimum: -3
        duel_quality:
          type: number
          description: Share of a perfect 1v1's quality that will do
          maximum: 1
          minimum: 0
        team_quality:
          type: number
          description: Quality of a team game that will do
          maximum: 1
          minimum: -10
    PatchedRatingSettingsRequest:
      type: object
      properties:
        official_system:
          type: string
          minLength: 1
          description: One of joint, trueskill, bayes, sbipr, elo, glicko2, openskill.
            It takes over when its ratings are ready.
        tracked:
          type: array
          items:
            type: string
            minLength: 1
          description: The systems to keep. The official one and the one in use stay,
            named or not.
          maxItems: 7
        provisional_games:
          type: integer
          maximum: 1000
          minimum: 0
        inactive_days:
          type: integer
          maximum: 10000
          minimum: 1
        parent:
          type: string
          nullable: true
          minLength: 1
          description: The mode that ratings are carried over from.
    PatchedRatingSystemEntryRequest:
      type: object
      properties:
        preset:
          type: string
          minLength: 1
          description: Start from this preset. Left out, from what is set.
        settings:
          type: object
          additionalProperties: {}
          description: Constants to change. SBIPR's one is `recipe`.
    PatchedReportRulesRequest:
      type: object
      properties:
        confirmed_by:
          allOf:
          - $ref: '#/components/schemas/ConfirmedByEnum'
          title: Who confirms a report
        confirm_minutes:
          type: integer
          maximum: 10080
          minimum: 1
          title: Minutes to confirm or dispute
        silence_confirms:
          type: boolean
          title: A report that nobody answers in time counts
          description: Otherwise it goes to the organizers.
    PatchedSeasonRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        starts_on:
          type: string
          format: date
        ends_on:
          type: string
          format: date
        rank_by:
          description: |-
            Empty, each mode's own rule.

            * `points` - Points
            * `points_per_game` - Points a game
            * `scored` - Points scored
            * `rating` - Rating
          oneOf:
          - $ref: '#/components/schemas/RankByEnum'
          - $ref: '#/components/schemas/BlankEnum'
        widening:
          type: number
          description: 'From 0 to 1: how much less certain ratings become at its first
            game.'
    PatchedTableRulesRequest:
      type: object
      properties:
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
        rank_by:
          $ref: '#/components/schemas/RankByEnum'
        tie_breaks:
          type: array
          items:
            $ref: '#/components/schemas/TieBreaksEnum'
          maxItems: 7
        min_games:
          type: integer
          maximum: 1000
          minimum: 1
        win_points:
          type: number
        draw_points:
          type: number
        loss_points:
          type: number
        place_points:
          type: array
          items:
            type: number
          description: For three or more teams, from first place on.
          maxItems: 128
        counts_unrated:
          type: boolean
        for_past_seasons:
          type: boolean
          writeOnly: true
          description: Seasons that have ended take these rules too, instead of keeping
            theirs.
    PatchedWebhookActionsRequest:
      type: object
      properties:
        actions:
          type: array
          items:
            type: string
            minLength: 1
          description: Actions or nouns, such as `game.recorded` or `lobby`. Empty
            for all.
          maxItems: 100
    PatchedWishChangeRequest:
      type: object
      properties:
        must:
          type: boolean
    PlannedGame:
      type: object
      properties:
        court:
          type: string
        teams:
          type: array
          items:
            type: array
            items:
              type: string
      required:
      - court
      - teams
    PlannedRound:
      type: object
      properties:
        number:
          type: integer
        games:
          type: array
          items:
            $ref: '#/components/schemas/PlannedGame'
        bench:
          type: array
          items:
            type: string
      required:
      - bench
      - games
      - number
    Player:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
        aliases:
          type: array
          items:
            type: string
          readOnly: true
        is_guest:
          type: boolean
        discord_id:
          type: string
          description: Empty if not known. A read key is never told it, and a player
            only their own.
        steam_id:
          type: string
          description: Empty if not known. A read key is never told it, and a player
            only their own.
        suspended_until:
          type: string
          format: date-time
          nullable: true
          description: Until then they join no queue. Null or a past time lifts it.
        suspension_reason:
          type: string
          description: Only organizers and the player are told it.
      required:
      - aliases
      - id
      - name
    PlayerBest:
      type: object
      properties:
        value:
          type: number
        day:
          type: string
          format: date
        game:
          type: integer
      required:
      - day
      - game
      - value
    PlayerBests:
      type: object
      properties:
        winning_run:
          allOf:
          - $ref: '#/components/schemas/PlayerRun'
          nullable: true
        unbeaten_run:
          allOf:
          - $ref: '#/components/schemas/PlayerRun'
          nullable: true
        highest_rating:
          allOf:
          - $ref: '#/components/schemas/PlayerBest'
          nullable: true
          description: After one of their games.
        biggest_win:
          allOf:
          - $ref: '#/components/schemas/PlayerBest'
          nullable: true
          description: The margin over the runner-up.
        biggest_upset:
          allOf:
          - $ref: '#/components/schemas/PlayerBest'
          nullable: true
          description: The chance that their team was given.
        best_score:
          allOf:
          - $ref: '#/components/schemas/PlayerBest'
          nullable: true
          description: Their team's highest, or its lowest where the low score wins.
        stats:
          type: array
          items:
            $ref: '#/components/schemas/PlayerStatBest'
      required:
      - best_score
      - biggest_upset
      - biggest_win
      - highest_rating
      - stats
      - unbeaten_run
      - winning_run
    PlayerBrief:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        discord_id:
          type: string
          description: Empty if not known. A read key is never told it, and a player
            only their own.
      required:
      - discord_id
      - id
      - name
    PlayerCompany:
      type: object
      description: The player's results with, or against, this other one.
      properties:
        id:
          type: integer
        name:
          type: string
        games:
          type: integer
        wins:
          type: integer
        losses:
          type: integer
        draws:
          type: integer
      required:
      - draws
      - games
      - id
      - losses
      - name
      - wins
    PlayerFairness:
      type: object
      properties:
        player:
          type: integer
        games:
          type: integer
        rating:
          type: number
          format: double
          nullable: true
        weaker_side:
          type: integer
        stronger_side:
          type: integer
        decided:
          type: integer
        wins:
          type: integer
        expected_wins:
          type: number
          format: double
        win_rate:
          type: number
          format: double
          nullable: true
        benched:
          type: integer
        expected_benched:
          type: number
          format: double
        waits:
          type: integer
        seconds_waited:
          type: number
          format: double
        always_with:
          type: array
          items:
            $ref: '#/components/schemas/ReportPartner'
        never_with:
          type: array
          items:
            $ref: '#/components/schemas/ReportPartner'
        flags:
          type: array
          items:
            $ref: '#/components/schemas/ReportFlag'
        avoidably_weaker:
          type: integer
        expected_weaker:
          type: number
          format: double
        name:
          type: string
        latest_games:
          type: array
          items:
            $ref: '#/components/schemas/ReportPlayerGame'
        up_to_date:
          type: boolean
      required:
      - always_with
      - avoidably_weaker
      - benched
      - decided
      - expected_benched
      - expected_weaker
      - expected_wins
      - flags
      - games
      - latest_games
      - name
      - never_with
      - player
      - rating
      - seconds_waited
      - stronger_side
      - up_to_date
      - waits
      - weaker_side
      - win_rate
      - wins
    PlayerForm:
      type: object
      properties:
        day:
          type: string
          format: date
          description: Their latest day of play.
        results:
          type: array
          items:
            $ref: '#/components/schemas/PlayerRecentResult'
          description: The latest five, oldest first.
        streak:
          allOf:
          - $ref: '#/components/schemas/PlayerStreak'
          description: The latest result, and how many like it came in a row.
        rating:
          type: number
          format: double
        provisional:
          type: boolean
        season:
          type: string
          nullable: true
          description: The running one, whose table the place is in. Null for all
            time.
        place:
          type: integer
          nullable: true
          description: Null with too few games.
        headcount:
          type: integer
        places_moved:
          type: integer
          nullable: true
          description: On that table's latest day of play. Up is positive.
        gain:
          type: number
          format: double
          nullable: true
          description: In rating, since that day began.
      required:
      - day
      - gain
      - headcount
      - place
      - places_moved
      - provisional
      - rating
      - results
      - season
      - streak
    PlayerHeadToHead:
      type: object
      properties:
        player:
          type: string
          description: From whose side this is told.
        against:
          allOf:
          - $ref: '#/components/schemas/PlayerMeetings'
          description: Among many teams, to finish ahead of the other is to win.
        together:
          $ref: '#/components/schemas/PlayerMeetings'
        chance:
          type: number
          format: double
          description: Theirs today, one against one.
        other:
          type: string
      required:
      - against
      - chance
      - other
      - player
      - together
    PlayerMapRecord:
      type: object
      properties:
        map:
          type: string
        won:
          type: integer
        drawn:
          type: integer
        lost:
          type: integer
        played:
          type: integer
      required:
      - drawn
      - lost
      - map
      - played
      - won
    PlayerMeetings:
      type: object
      properties:
        games:
          type: integer
        wins:
          type: integer
        draws:
          type: integer
        losses:
          type: integer
        scored:
          type: number
          format: double
          nullable: true
          description: By their team, in the games where both sides have a score.
        conceded:
          type: number
          format: double
          nullable: true
        last_games:
          type: array
          items:
            type: integer
          description: The ids of the latest five, newest first.
      required:
      - conceded
      - draws
      - games
      - last_games
      - losses
      - scored
      - wins
    PlayerRating:
      type: object
      description: Describes `Row.as_data`, which is many times faster than a serializer.
      properties:
        id:
          type: integer
        name:
          type: string
        rating:
          type: number
          format: double
        mean:
          type: number
          format: double
          description: On the system's own scale.
        uncertainty:
          type: number
          format: double
        games:
          type: integer
        wins:
          type: integer
        draws:
          type: integer
        provisional:
          type: boolean
        active:
          type: boolean
        tier:
          type: string
          nullable: true
          description: Today's, by the official rating.
        system:
          type: string
        up_to_date:
          type: boolean
        why_it_shifts:
          type: string
          description: Empty if only their own games move it.
        easing:
          allOf:
          - $ref: '#/components/schemas/Easing'
          nullable: true
          description: While the mode eases this newcomer in.
        profile:
          allOf:
          - $ref: '#/components/schemas/StatProfile'
          nullable: true
          description: Where the mode tracks SBIPR.
        partners:
          type: array
          items:
            $ref: '#/components/schemas/PlayerCompany'
          description: Those they win most with.
        rivals:
          type: array
          items:
            $ref: '#/components/schemas/PlayerCompany'
          description: Those they lose most against.
      required:
      - active
      - draws
      - easing
      - games
      - id
      - mean
      - name
      - partners
      - profile
      - provisional
      - rating
      - rivals
      - system
      - tier
      - uncertainty
      - up_to_date
      - why_it_shifts
      - wins
    PlayerRecentResult:
      type: object
      properties:
        game:
          type: integer
        outcome:
          $ref: '#/components/schemas/OutcomeEnum'
      required:
      - game
      - outcome
    PlayerRecord:
      type: object
      properties:
        up_to_date:
          type: boolean
          description: False while ratings are catching up.
        form:
          allOf:
          - $ref: '#/components/schemas/PlayerForm'
          nullable: true
          description: Null until they have a game that counts.
        bests:
          $ref: '#/components/schemas/PlayerBests'
        maps:
          type: array
          items:
            $ref: '#/components/schemas/PlayerMapRecord'
          description: The most played first.
        honours:
          type: array
          items:
            $ref: '#/components/schemas/Honour'
          description: In every mode, newest first.
      required:
      - bests
      - form
      - honours
      - maps
      - up_to_date
    PlayerRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        is_guest:
          type: boolean
        first_guess:
          type: number
          format: double
          writeOnly: true
          nullable: true
          description: -1 is a beginner, 0 average, 1 an expert.
        discord_id:
          type: string
          description: Empty if not known. A read key is never told it, and a player
            only their own.
        steam_id:
          type: string
          description: Empty if not known. A read key is never told it, and a player
            only their own.
        suspended_until:
          type: string
          format: date-time
          nullable: true
          description: Until then they join no queue. Null or a past time lifts it.
        suspension_reason:
          type: string
          description: Only organizers and the player are told it.
      required:
      - name
    PlayerRun:
      type: object
      properties:
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        games:
          type: integer
        first_game:
          type: integer
        last_game:
          type: integer
      required:
      - first_day
      - first_game
      - games
      - last_day
      - last_game
    PlayerStanding:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/PlayerBrief'
        tickets:
          type: array
          items:
            $ref: '#/components/schemas/Ticket'
        ready_check:
          allOf:
          - $ref: '#/components/schemas/ReadyCheck'
          nullable: true
        lobby:
          type: integer
          nullable: true
          description: The lobby that they are playing in.
        to_report:
          type: integer
          nullable: true
          description: Their latest lobby that has no game yet.
        to_confirm:
          type: integer
          nullable: true
          description: Their latest lobby with an unsettled report.
        dropped:
          allOf:
          - $ref: '#/components/schemas/Reason'
          nullable: true
          description: Why they lost their place, for an hour afterwards.
      required:
      - dropped
      - lobby
      - player
      - ready_check
      - tickets
      - to_confirm
      - to_report
    PlayerStatBest:
      type: object
      properties:
        stat:
          type: string
        highest:
          $ref: '#/components/schemas/PlayerBest'
        lowest:
          $ref: '#/components/schemas/PlayerBest'
      required:
      - highest
      - lowest
      - stat
    PlayerStreak:
      type: object
      properties:
        outcome:
          $ref: '#/components/schemas/OutcomeEnum'
        games:
          type: integer
      required:
      - games
      - outcome
    PolicyEnum:
      enum:
      - fill
      - skill
      type: string
      description: |-
        * `fill` - fill
        * `skill` - skill
    Preview:
      type: object
      properties:
        to_add:
          type: integer
          default: 0
          description: Games; for a roster, players.
        to_correct:
          type: integer
          default: 0
        already_there:
          type: integer
          default: 0
        new_player_count:
          type: integer
          default: 0
        new_players:
          type: array
          items:
            type: string
          description: The first 500.
        problem_count:
          type: integer
          default: 0
        problems:
          type: array
          items:
            type: string
          description: The first 500.
        may_skip:
          type: boolean
          default: false
          description: Whether to offer `skip_bad_rows`.
        notices:
          type: array
          items:
            type: string
        worksheets:
          type: array
          items:
            type: string
        questions:
          type: array
          items:
            $ref: '#/components/schemas/SheetQuestion'
        columns:
          type: array
          items:
            $ref: '#/components/schemas/SheetColumn'
        first_rows:
          type: array
          items:
            type: array
            items:
              type: string
          description: A cell for each column.
        roles:
          type: array
          items:
            $ref: '#/components/schemas/Labelled'
        first_games:
          type: array
          items:
            $ref: '#/components/schemas/SheetGame'
          description: The first 500 of those to add.
        resolved:
          type: array
          items:
            $ref: '#/components/schemas/ResolvedName'
        correction_count:
          type: integer
          default: 0
        corrections:
          type: array
          items:
            $ref: '#/components/schemas/SheetCorrection'
          description: The first 500, doubtful ones first.
        seen:
          type: string
          default: ''
          description: To send with the confirmation.
        lookalikes:
          type: array
          items:
            $ref: '#/components/schemas/Lookalike'
        roster:
          type: array
          items:
            $ref: '#/components/schemas/RosterLine'
    Problem:
      type: object
      properties:
        code:
          type: string
          description: 'Stable: programs may rely on it.'
        field:
          type: string
          nullable: true
          description: A path such as `teams.0.score`.
        message:
          type: string
      required:
      - code
      - field
      - message
    PutOutRequest:
      type: object
      properties:
        replace_link:
          type: boolean
          default: true
          description: Otherwise they can come back by the group link, under another
            name.
    Queue:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        mode:
          type: string
          readOnly: true
        waiting:
          type: integer
          readOnly: true
          description: Players, with those in a ready check.
        roles:
          type: array
          items:
            type: string
          readOnly: true
          description: Those of the mode's standing wish, if its teams hold them.
        lacking:
          type: string
          readOnly: true
          description: A sentence, while a game waits for some roles.
        name:
          type: string
          maxLength: 80
        is_open:
          type: boolean
          title: Open
          description: Closing a queue sends everyone in it home.
        teams_by:
          allOf:
          - $ref: '#/components/schemas/TeamsByEnum'
          title: Teams made by
        ready_seconds:
          type: integer
          maximum: 3600
          minimum: 0
          title: Seconds to get ready
          description: Whoever has not answered by then is dropped. With 0, games
            start without asking.
        draft_minutes:
          type: integer
          maximum: 1440
          minimum: 1
          title: Minutes for a draft
          description: If the captains have not finished by then, the balancer does.
        ticket_minutes:
          type: integer
          maximum: 10080
          minimum: 1
          title: Minutes a place is kept
          description: Joining again starts this time afresh, and keeps the place.
        lobby_minutes:
          type: integer
          maximum: 10080
          minimum: 1
          title: Minutes to play and report
          description: A lobby with no report by then is cancelled, which frees its
            players.
        dodge_minutes:
          type: integer
          maximum: 1440
          minimum: 0
          title: Minutes of cooldown for dodging
          description: For a second ready check declined or missed within a day. Each
            further one doubles it. With 0 there is none.
        maps:
          type: array
          items:
            type: string
          description: The pool to choose from.
          maxItems: 20
        map_by:
          allOf:
          - $ref: '#/components/schemas/MapByEnum'
          title: Maps are chosen
        map_seconds:
          type: integer
          maximum: 3600
          minimum: 5
          title: Seconds for the vote, or for each ban
          description: After that the votes so far decide, or a map is banned by lot.
        best_of:
          type: integer
          maximum: 9
          minimum: 1
          description: The same two teams play on until one has won most of so many
            games. Each game is rated.
        locks_lobbies:
          type: boolean
          title: Give each lobby a name and a password
          description: For whoever hosts the game to type in.
        server:
          type: string
          description: For its lobbies' details. Only organizers are told it.
        team_size:
          type: integer
          maximum: 32
          minimum: 1
          description: Players in a team
        team_count:
          type: integer
          maximum: 128
          minimum: 2
          description: Teams in a game
        policy:
          allOf:
          - $ref: '#/components/schemas/PolicyEnum'
          description: |-
            Who plays next

            * `fill` - fill
            * `skill` - skill
        ease_newcomers:
          type: boolean
          description: Match newcomers as weaker than their rating
        widen:
          type: boolean
          description: Accept less even games as players wait
        pair_newcomers:
          type: boolean
          description: Pair newcomers at random when they have no good game
        protect_top:
          type: boolean
          description: Keep top players out of random pairings
        within_grades:
          type: boolean
          description: Match players within their grade
        longest_wait:
          type: integer
          maximum: 86400
          minimum: 0
          description: Seconds before any game will do (0 for never)
        round_seconds:
          type: integer
          maximum: 3600
          minimum: 1
          description: Seconds between widenings
        top_above:
          type: number
          description: Starting sigmas above which a player is a top player
          maximum: 10
          minimum: -3
        duel_quality:
          type: number
          description: Share of a perfect 1v1's quality that will do
          maximum: 1
          minimum: 0
        team_quality:
          type: number
          description: Quality of a team game that will do
          maximum: 1
          minimum: -10
      required:
      - id
      - lacking
      - mode
      - name
      - roles
      - waiting
    RankByEnum:
      enum:
      - points
      - points_per_game
      - scored
      - rating
      type: string
      description: |-
        * `points` - Points
        * `points_per_game` - Points a game
        * `scored` - Points scored
        * `rating` - Rating
    RatingChange:
      type: object
      properties:
        player:
          type: string
        before:
          type: number
          format: double
        after:
          type: number
          format: double
      required:
      - after
      - before
      - player
    RatingConstant:
      type: object
      properties:
        default:
          nullable: true
        name:
          type: string
        label:
          type: string
        low:
          type: number
          format: double
          nullable: true
        high:
          type: number
          format: double
          nullable: true
      required:
      - default
      - high
      - label
      - low
      - name
    RatingSettings:
      type: object
      properties:
        official_system:
          type: string
          description: One of joint, trueskill, bayes, sbipr, elo, glicko2, openskill.
            It takes over when its ratings are ready.
        system_in_use:
          type: string
          readOnly: true
          description: The one whose ratings are up now.
        tracked:
          type: array
          items:
            type: string
          description: The systems to keep. The official one and the one in use stay,
            named or not.
          maxItems: 7
        provisional_games:
          type: integer
          maximum: 1000
          minimum: 0
        inactive_days:
          type: integer
          maximum: 10000
          minimum: 1
        up_to_date:
          type: boolean
          readOnly: true
        parent:
          type: string
          nullable: true
          description: The mode that ratings are carried over from.
      required:
      - inactive_days
      - official_system
      - parent
      - provisional_games
      - system_in_use
      - tracked
      - up_to_date
    RatingStep:
      type: object
      properties:
        game:
          type: integer
        day:
          type: string
          format: date
        rating_before:
          type: number
          format: double
        rating:
          type: number
          format: double
        mean:
          type: number
          format: double
        uncertainty:
          type: number
          format: double
      required:
      - day
      - game
      - mean
      - rating
      - rating_before
      - uncertainty
    RatingSystem:
      type: object
      properties:
        settings:
          type: object
          additionalProperties: {}
          description: Each constant's value in this mode.
        system:
          type: string
        title:
          type: string
        summary:
          type: string
        presets:
          type: array
          items:
            type: string
        constants:
          type: array
          items:
            $ref: '#/components/schemas/RatingConstant'
        tracked:
          type: boolean
        official:
          type: boolean
        updating:
          type: boolean
        progress:
          type: number
          format: double
          nullable: true
          description: Of a long replay, from 0 to 1.
      required:
      - constants
      - official
      - presets
      - progress
      - settings
      - summary
      - system
      - title
      - tracked
      - updating
    ReadyCheck:
      type: object
      properties:
        id:
          type: integer
        queue:
          type: integer
        queue_name:
          type: string
        status:
          type: string
          description: '`pending`, `passed` or `failed`.'
        deadline:
          type: string
          format: date-time
        called:
          type: array
          items:
            $ref: '#/components/schemas/Called'
          description: Once it has failed, only those who were dropped.
        lobby:
          type: integer
          nullable: true
          description: Once it has passed.
      required:
      - called
      - deadline
      - id
      - lobby
      - queue
      - queue_name
      - status
    Reason:
      type: object
      properties:
        code:
          type: string
        message:
          type: string
      required:
      - code
      - message
    Recap:
      type: object
      properties:
        games:
          type: array
          items:
            type: integer
          readOnly: true
          description: Ids, in played order.
        standings:
          type: array
          items:
            $ref: '#/components/schemas/NightStanding'
        winners:
          type: array
          items:
            type: string
          readOnly: true
          description: Of a night on courts, once it is over.
        text:
          type: string
          readOnly: true
          description: To paste in a chat.
      required:
      - games
      - standings
      - text
      - winners
    Reception:
      type: object
      properties:
        status:
          type: string
          description: '`ignored`, `waiting` for more events, `recorded`, or `referred`
            to an organizer.'
        game:
          type: integer
          nullable: true
      required:
      - game
      - status
    RepeatsEnum:
      enum:
      - skip
      - add
      type: string
      description: |-
        * `skip` - skip
        * `add` - add
    ReportBar:
      type: object
      properties:
        low:
          type: integer
        high:
          type: integer
        players:
          type: integer
      required:
      - high
      - low
      - players
    ReportCalibration:
      type: object
      properties:
        verdict:
          type: string
        sentence:
          type: string
        games:
          type: integer
        favourite_wins:
          type: number
          format: double
        expected_wins:
          type: number
          format: double
        bins:
          type: array
          items:
            $ref: '#/components/schemas/ReportCalibrationBin'
      required:
      - bins
      - expected_wins
      - favourite_wins
      - games
      - sentence
      - verdict
    ReportCalibrationBin:
      type: object
      properties:
        start:
          type: number
          format: double
        end:
          type: number
          format: double
        games:
          type: number
          format: double
        predicted:
          type: number
          format: double
        observed:
          $ref: '#/components/schemas/ReportEstimate'
      required:
      - end
      - games
      - observed
      - predicted
      - start
    ReportEstimate:
      type: object
      properties:
        value:
          type: number
          format: double
        low:
          type: number
          format: double
          nullable: true
        high:
          type: number
          format: double
          nullable: true
      required:
      - high
      - low
      - value
    ReportFittedModel:
      type: object
      properties:
        mean:
          type: number
          format: double
        spread:
          type: number
          format: double
        reach:
          type: number
          format: double
        is_random:
          type: boolean
        meetings:
          type: integer
        assortativity:
          type: number
          format: double
        shape:
          $ref: '#/components/schemas/ReportShape'
      required:
      - assortativity
      - is_random
      - mean
      - meetings
      - reach
      - shape
      - spread
    ReportFlag:
      type: object
      properties:
        code:
          type: string
        hits:
          type: integer
        trials:
          type: integer
        expected:
          type: number
          format: double
          nullable: true
        other:
          type: integer
          nullable: true
        title:
          type: string
        sentence:
          type: string
        explanation:
          type: string
      required:
      - code
      - expected
      - explanation
      - hits
      - other
      - sentence
      - title
      - trials
    ReportGamePoint:
      type: object
      properties:
        id:
          type: integer
        number:
          type: integer
        played_at:
          type: string
          nullable: true
        origin:
          type: string
        round_id:
          type: integer
          nullable: true
        favourite:
          type: number
          format: double
        best_favourite:
          type: number
          format: double
          nullable: true
        sbgf:
          type: number
          format: double
        margin:
          type: number
          format: double
          nullable: true
        blowout:
          type: boolean
          nullable: true
        draw:
          type: boolean
        upset:
          type: boolean
      required:
      - best_favourite
      - blowout
      - draw
      - favourite
      - id
      - margin
      - number
      - origin
      - played_at
      - round_id
      - sbgf
      - upset
    ReportGroup:
      type: object
      properties:
        players:
          type: integer
        most_active:
          type: array
          items:
            type: integer
        names:
          type: array
          items:
            type: string
      required:
      - most_active
      - names
      - players
    ReportLink:
      type: object
      properties:
        first:
          type: integer
        second:
          type: integer
        together:
          type: integer
        against:
          type: integer
        strong:
          type: boolean
      required:
      - against
      - first
      - second
      - strong
      - together
    ReportNewcomerGame:
      type: object
      properties:
        number:
          type: integer
        players:
          type: integer
        true_chance:
          type: number
          format: double
        true_favourite:
          type: number
          format: double
        win_rate:
          type: number
          format: double
      required:
      - number
      - players
      - true_chance
      - true_favourite
      - win_rate
    ReportNode:
      type: object
      properties:
        player:
          type: integer
        x:
          type: number
          format: double
        y:
          type: number
          format: double
        rating:
          type: number
          format: double
        games:
          type: integer
        group:
          type: integer
        name:
          type: string
      required:
      - games
      - group
      - name
      - player
      - rating
      - x
      - y
    ReportOrigin:
      type: object
      properties:
        origin:
          type: string
        summary:
          $ref: '#/components/schemas/ReportSummary'
      required:
      - origin
      - summary
    ReportPartner:
      type: object
      properties:
        player:
          type: integer
        shared_games:
          type: integer
        together:
          type: integer
        name:
          type: string
      required:
      - name
      - player
      - shared_games
      - together
    ReportPeriod:
      type: object
      properties:
        first_number:
          type: integer
        last_number:
          type: integer
        first_played_at:
          type: string
          nullable: true
        last_played_at:
          type: string
          nullable: true
        summary:
          $ref: '#/components/schemas/ReportSummary'
      required:
      - first_number
      - first_played_at
      - last_number
      - last_played_at
      - summary
    ReportPicture:
      type: object
      properties:
        nodes:
          type: array
          items:
            $ref: '#/components/schemas/ReportNode'
        links:
          type: array
          items:
            $ref: '#/components/schemas/ReportLink'
      required:
      - links
      - nodes
    ReportPlayerFigures:
      type: object
      properties:
        player:
          type: integer
        games:
          type: integer
        rating:
          type: number
          format: double
          nullable: true
        weaker_side:
          type: integer
        stronger_side:
          type: integer
        decided:
          type: integer
        wins:
          type: integer
        expected_wins:
          type: number
          format: double
        win_rate:
          type: number
          format: double
          nullable: true
        benched:
          type: integer
        expected_benched:
          type: number
          format: double
        waits:
          type: integer
        seconds_waited:
          type: number
          format: double
        always_with:
          type: array
          items:
            $ref: '#/components/schemas/ReportPartner'
        never_with:
          type: array
          items:
            $ref: '#/components/schemas/ReportPartner'
        flags:
          type: array
          items:
            $ref: '#/components/schemas/ReportFlag'
        avoidably_weaker:
          type: integer
        expected_weaker:
          type: number
          format: double
        name:
          type: string
      required:
      - always_with
      - avoidably_weaker
      - benched
      - decided
      - expected_benched
      - expected_weaker
      - expected_wins
      - flags
      - games
      - name
      - never_with
      - player
      - rating
      - seconds_waited
      - stronger_side
      - waits
      - weaker_side
      - win_rate
      - wins
    ReportPlayerGame:
      type: object
      properties:
        id:
          type: integer
        played_at:
          type: string
          nullable: true
        chance:
          type: number
          format: double
        outcome:
          type: string
        wins:
          type: integer
        expected_wins:
          type: number
          format: double
        luck:
          type: number
          format: double
      required:
      - chance
      - expected_wins
      - id
      - luck
      - outcome
      - played_at
      - wins
    ReportRatingBin:
      type: object
      properties:
        low:
          type: number
          format: double
        high:
          type: number
          format: double
        players:
          type: integer
        games:
          type: integer
      required:
      - games
      - high
      - low
      - players
    ReportRoundPoint:
      type: object
      properties:
        round_id:
          type: integer
        played_at:
          type: string
          nullable: true
        games:
          type: integer
        sbgmf:
          type: number
          format: double
        worst_game:
          type: integer
        mean_sbgf:
          type: number
          format: double
        sbgf_variance:
          type: number
          format: double
        spread:
          type: number
          format: double
      required:
      - games
      - mean_sbgf
      - played_at
      - round_id
      - sbgf_variance
      - sbgmf
      - spread
      - worst_game
    ReportRules:
      type: object
      properties:
        confirmed_by:
          allOf:
          - $ref: '#/components/schemas/ConfirmedByEnum'
          title: Who confirms a report
        confirm_minutes:
          type: integer
          maximum: 10080
          minimum: 1
          title: Minutes to confirm or dispute
        silence_confirms:
          type: boolean
          title: A report that nobody answers in time counts
          description: Otherwise it goes to the organizers.
    ReportScenario:
      type: object
      properties:
        matcher:
          type: string
        players:
          type: integer
        games:
          type: integer
        team_size:
          type: integer
        team_count:
          type: integer
        spread:
          type: number
          format: double
        improvement:
          type: number
          format: double
        late_share:
          type: number
          format: double
        scores:
          type: boolean
        stats:
          type: boolean
        ease_newcomers:
          type: boolean
        opinions:
          type: integer
        opinion_quality:
          type: number
          format: double
        votes:
          type: boolean
        seed:
          type: integer
      required:
      - ease_newcomers
      - games
      - improvement
      - late_share
      - matcher
      - opinion_quality
      - opinions
      - players
      - scores
      - seed
      - spread
      - stats
      - team_count
      - team_size
      - votes
    ReportShape:
      type: object
      properties:
        mean_degree:
          type: number
          format: double
        mean_distance:
          type: number
          format: double
        distance_is_sampled:
          type: boolean
        pseudo_diameter:
          type: integer
      required:
      - distance_is_sampled
      - mean_degree
      - mean_distance
      - pseudo_diameter
    ReportStage:
      type: object
      properties:
        games:
          type: integer
        unfairness:
          $ref: '#/components/schemas/ReportUnfairness'
        correlation:
          type: number
          format: double
          nullable: true
      required:
      - correlation
      - games
      - unfairness
    ReportSummary:
      type: object
      properties:
        games:
          type: integer
        even_games:
          type: integer
        even_share:
          type: number
          format: double
        favourite:
          type: number
          format: double
        sbgf:
          type: number
          format: double
        draws:
          type: integer
        upsets:
          type: integer
        scored_games:
          type: integer
        blowouts:
          type: integer
        margin:
          type: number
          format: double
          nullable: true
        compared_games:
          type: integer
        compared_favourite:
          type: number
          format: double
          nullable: true
        best_favourite:
          type: number
          format: double
          nullable: true
        best_even_share:
          type: number
          format: double
          nullable: true
      required:
      - best_even_share
      - best_favourite
      - blowouts
      - compared_favourite
      - compared_games
      - draws
      - even_games
      - even_share
      - favourite
      - games
      - margin
      - sbgf
      - scored_games
      - upsets
    ReportUnderWay:
      type: object
      description: The report is being worked out. Ask again in a second.
      properties:
        progress:
          type: number
          format: double
          description: From 0 to 1.
      required:
      - progress
    ReportUnfairness:
      type: object
      properties:
        true_favourite:
          type: number
          format: double
        true_even_share:
          type: number
          format: double
        shown_favourite:
          type: number
          format: double
        shown_even_share:
          type: number
          format: double
        odds_error:
          type: number
          format: double
      required:
      - odds_error
      - shown_even_share
      - shown_favourite
      - true_even_share
      - true_favourite
    ReportVerdict:
      type: object
      properties:
        level:
          type: string
        title:
          type: string
        headline:
          type: string
        details:
          type: array
          items:
            type: string
        trend:
          type: string
        advice:
          type: array
          items:
            type: string
      required:
      - advice
      - details
      - headline
      - level
      - title
      - trend
    ResolutionRequest:
      type: object
      description: With no ranks, scores or sets, the report stands.
      properties:
        ranks:
          type: array
          items:
            type: integer
          maxItems: 128
        scores:
          type: array
          items:
            type: number
          maxItems: 128
        sets:
          type: array
          items:
            type: array
            items:
              type: integer
            description: What the team scored in each set. Its score is then the sets
              that it won.
            maxItems: 15
          description: A list for each team, such as [[6, 3, 10], [4, 6, 7]].
          maxItems: 128
        stats:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: number
              nullable: true
          description: By player, then by stat. Leave out what is unknown.
        played:
          type: boolean
          default: true
          description: False has the lobby cancelled.
        version:
          type: integer
          description: Refuse if it has been corrected since.
    ResolvedName:
      type: object
      properties:
        name:
          type: string
          description: As the file has it.
        player:
          type: string
          description: Whom it stands for, unless `is_new_person`.
        reason:
          type: string
          description: '`alias`, `former_name` or `merge`.'
        is_new_person:
          type: boolean
        games:
          type: integer
          description: Of those to add. For a merge they are not counted.
      required:
      - games
      - is_new_person
      - name
      - player
      - reason
    RestRequest:
      type: object
      properties:
        resting:
          type: boolean
          default: true
        player:
          type: string
          minLength: 1
          description: Unless `On-Behalf-Of` names them.
    ResultReport:
      type: object
      description: A report has the id of its lobby.
      properties:
        ranks:
          type: array
          items:
            type: integer
        scores:
          type: array
          items:
            type: number
        sets:
          type: array
          items:
            type: array
            items:
              type: integer
            description: What the team scored in each set. Its score is then the sets
              that it won.
            maxItems: 15
          description: A list for each team, such as [[6, 3, 10], [4, 6, 7]].
          maxItems: 128
        stats:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: number
              nullable: true
          description: By player, then by stat. Leave out what is unknown.
          readOnly: true
        lobby:
          type: integer
        status:
          type: string
          description: '`pending` waits for players, `disputed` and `referred` for
            an organizer. `overruled` is final, and so is `confirmed` once `disputable_until`
            is null or past.'
        summary:
          type: string
          readOnly: true
          description: Such as “Blue won 10–7”.
        reporter:
          allOf:
          - $ref: '#/components/schemas/PlayerBrief'
          nullable: true
        stopped_scores:
          type: array
          items:
            type: number
            format: double
          readOnly: true
          description: The scores at which a game server stopped it with no winner.
            Otherwise empty.
        votes:
          type: array
          items:
            $ref: '#/components/schemas/Vote'
        version:
          type: integer
          description: Rises when the reporter corrects it.
        deadline:
          type: string
          format: date-time
        disputable_until:
          type: string
          format: date-time
          nullable: true
          description: It counts, but until then a player who has not agreed can dispute
            it.
        from_tablet:
          type: boolean
        game:
          type: integer
          nullable: true
      required:
      - deadline
      - disputable_until
      - from_tablet
      - game
      - lobby
      - ranks
      - reporter
      - scores
      - sets
      - stats
      - status
      - stopped_scores
      - summary
      - version
      - votes
    RoleChoice:
      type: object
      properties:
        player:
          type: string
        roles:
          type: array
          items:
            type: string
          description: Favourite first.
          maxItems: 8
        flexible:
          type: boolean
          default: false
          description: Whether any other role will do too.
      required:
      - player
      - roles
    RoleChoiceRequest:
      type: object
      properties:
        player:
          type: string
          minLength: 1
        roles:
          type: array
          items:
            type: string
            minLength: 1
          description: Favourite first.
          maxItems: 8
        flexible:
          type: boolean
          default: false
          description: Whether any other role will do too.
      required:
      - player
      - roles
    Roster:
      type: object
      properties:
        added:
          type: integer
          readOnly: true
        known:
          type: integer
          readOnly: true
          description: How many were players already.
        notices:
          type: array
          items:
            type: string
          readOnly: true
      required:
      - added
      - known
      - notices
    RosterLine:
      type: object
      properties:
        name:
          type: string
        guess:
          type: number
          format: double
          nullable: true
        discord_id:
          type: string
        steam_id:
          type: string
        is_guest:
          type: boolean
        is_new:
          type: boolean
      required:
      - discord_id
      - guess
      - is_guest
      - is_new
      - name
      - steam_id
    RosterRequest:
      type: object
      properties:
        names:
          type: string
          writeOnly: true
          minLength: 1
          description: 'As pasted on the Players page: one a line, such as `Bo, strong`.'
      required:
      - names
    Round:
      type: object
      properties:
        id:
          type: integer
        mode:
          type: string
        status:
          type: string
          description: draft or published.
        method:
          type: string
        team_size:
          type: integer
        seed:
          type: integer
        basis:
          type: string
          description: 'What the skills are: `sbipr`, or the official system''s mean
            `rating`.'
        edited_lobbies:
          type: array
          items:
            type: integer
          description: Those changed by hand.
        figures:
          allOf:
          - $ref: '#/components/schemas/RoundFigures'
          nullable: true
        lobbies:
          type: array
          items:
            $ref: '#/components/schemas/RoundLobby'
        bench:
          type: array
          items:
            $ref: '#/components/schemas/RoundSeat'
        breaches:
          type: array
          items:
            $ref: '#/components/schemas/RoundBreach'
          description: The wishes that a draft does not keep.
        created_at:
          type: string
          format: date-time
        published_at:
          type: string
          format: date-time
          nullable: true
      required:
      - basis
      - bench
      - breaches
      - created_at
      - edited_lobbies
      - figures
      - id
      - lobbies
      - method
      - mode
      - published_at
      - seed
      - status
      - team_size
    RoundBreach:
      type: object
      properties:
        wish:
          type: string
        must:
          type: boolean
      required:
      - must
      - wish
    RoundComparison:
      type: object
      properties:
        status:
          type: string
          description: waiting, done or failed.
        progress:
          type: number
          format: double
          description: From 0 to 1.
        error:
          type: string
          description: Why it failed, or empty.
        methods:
          type: array
          items:
            $ref: '#/components/schemas/MethodOutcome'
          nullable: true
      required:
      - error
      - methods
      - progress
      - status
    RoundFigures:
      type: object
      description: On the scale of the round's `basis`.
      properties:
        sbgmf:
          type: number
          format: double
          description: The largest SBGF.
        mean:
          type: number
          format: double
          description: Of the lobbies' SBGF.
        variance:
          type: number
          format: double
          description: Of the lobbies' SBGF.
        spread:
          type: number
          format: double
          description: The mean of the lobbies' spreads.
      required:
      - mean
      - sbgmf
      - spread
      - variance
    RoundJob:
      type: object
      properties:
        status:
          type: string
          description: waiting, done or failed.
        progress:
          type: number
          format: double
          description: From 0 to 1.
        error:
          type: string
          description: Why it failed, or empty.
        id:
          type: integer
          description: Ask `rounds/jobs/{id}/` until it is no longer waiting.
        round:
          type: integer
          nullable: true
          readOnly: true
          description: The draft's id, once it is done.
      required:
      - error
      - id
      - progress
      - round
      - status
    RoundLobby:
      type: object
      properties:
        number:
          type: integer
        id:
          type: integer
          nullable: true
          description: For the `lobbies/` routes. Null in a draft.
        status:
          type: string
          readOnly: true
          description: draft, open, played or cancelled.
        game:
          type: integer
          nullable: true
        teams:
          type: array
          items:
            $ref: '#/components/schemas/RoundTeam'
        sbgf:
          type: number
          format: double
          nullable: true
          description: The gap in SBATR. Null if changed once published.
        spread:
          type: number
          format: double
          nullable: true
          description: The best skill minus the worst.
      required:
      - game
      - id
      - number
      - sbgf
      - spread
      - status
      - teams
    RoundLobbyNumberRequest:
      type: object
      properties:
        lobby:
          type: integer
          maximum: 100
          minimum: 1
          description: Its number in the round.
      required:
      - lobby
    RoundMethodRequest:
      type: object
      properties:
        method:
          type: string
          minLength: 1
          description: fair, kmeans, kmeans_wave, bkpp, bkpp_wave, agg, random; or,
            with leaders, lom, m2l, l2m, random.
      required:
      - method
    RoundOrderRequest:
      type: object
      properties:
        players:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 1000
        method:
          type: string
          minLength: 1
          description: fair, kmeans, kmeans_wave, bkpp, bkpp_wave, agg, random; or,
            with leaders, lom, m2l, l2m, random. Left out, the first.
        team_size:
          type: integer
          description: Left out, the mode's or else 5; with leaders, as large as the
            headcount allows.
        seed:
          type: integer
          maximum: 4294967295
          minimum: 0
          format: int64
          description: Left out, drawn by lot.
        by_rating:
          type: boolean
          nullable: true
          description: True matches on the official rating, and false on SBIPR where
            the mode has it. Left out, SBIPR is for the clustering methods, `graded`
            and `mix_styles`.
        graded:
          type: boolean
          default: false
          description: Players meet only their own grade.
        mix_styles:
          type: boolean
          default: false
          description: '`fair` varies each lobby''s profiles.'
        leading:
          $ref: '#/components/schemas/LeadingRequest'
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
        create_players:
          type: boolean
          default: false
          description: Add unknown names as players instead of refusing.
      required:
      - players
    RoundPublicationRequest:
      type: object
      properties:
        accept_breaches:
          type: boolean
          default: false
          description: Publish even if a must is broken.
    RoundSeat:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        skill:
          type: number
          format: double
          nullable: true
          description: Null for a substitute from outside the pool.
        role:
          type: string
        leads:
          type: boolean
      required:
      - id
      - leads
      - name
      - role
      - skill
    RoundSummary:
      type: object
      properties:
        id:
          type: integer
        mode:
          type: string
        status:
          type: string
          description: draft or published.
        method:
          type: string
        open_lobbies:
          type: integer
          description: How many are waiting for a result.
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - id
      - method
      - mode
      - open_lobbies
      - status
    RoundSwapRequest:
      type: object
      properties:
        players:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 2
          minItems: 2
      required:
      - players
    RoundTeam:
      type: object
      properties:
        players:
          type: array
          items:
            type: string
        seats:
          type: array
          items:
            $ref: '#/components/schemas/RoundSeat'
        win_probability:
          type: number
          format: double
      required:
      - players
      - seats
      - win_probability
    RowOrderEnum:
      enum:
      - oldest_first
      - newest_first
      type: string
      description: |-
        * `oldest_first` - oldest_first
        * `newest_first` - newest_first
    SameWinnerEnum:
      enum:
      - keep
      type: string
      description: '* `keep` - keep'
    ScoringEnum:
      enum:
      - score
      - sets
      - places
      type: string
      description: |-
        * `score` - A score for each team, or just the winner
        * `sets` - Sets, such as 6–4, 3–6, 10–7
        * `places` - A place or a score for each player
    Season:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
        starts_on:
          type: string
          format: date
        ends_on:
          type: string
          format: date
        rank_by:
          description: |-
            Empty, each mode's own rule.

            * `points` - Points
            * `points_per_game` - Points a game
            * `scored` - Points scored
            * `rating` - Rating
          oneOf:
          - $ref: '#/components/schemas/RankByEnum'
          - $ref: '#/components/schemas/BlankEnum'
        has_ended:
          type: boolean
          readOnly: true
        widening:
          type: number
          description: 'From 0 to 1: how much less certain ratings become at its first
            game.'
      required:
      - ends_on
      - has_ended
      - id
      - name
      - starts_on
    SeasonRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        starts_on:
          type: string
          format: date
        ends_on:
          type: string
          format: date
        rank_by:
          description: |-
            Empty, each mode's own rule.

            * `points` - Points
            * `points_per_game` - Points a game
            * `scored` - Points scored
            * `rating` - Rating
          oneOf:
          - $ref: '#/components/schemas/RankByEnum'
          - $ref: '#/components/schemas/BlankEnum'
        widening:
          type: number
          description: 'From 0 to 1: how much less certain ratings become at its first
            game.'
      required:
      - ends_on
      - name
      - starts_on
    SeedingEnum:
      enum:
      - rating
      - listed
      - lot
      type: string
      description: |-
        * `rating` - rating
        * `listed` - listed
        * `lot` - lot
    SeenLobbyRequest:
      type: object
      properties:
        version:
          type: integer
          description: The `version` that the person saw. If it has moved on, 409.
    SeenNightRequest:
      type: object
      properties:
        version:
          type: integer
          description: The `version` that the person saw. If it has moved on, 409.
    SheetChange:
      type: object
      properties:
        field:
          type: string
          description: '`result`, `sets`, `stats`, `played_at`, `map`, `notes`, `rated`
            or `forfeit`.'
        before:
          type: string
          description: In words.
        after:
          type: string
      required:
      - after
      - before
      - field
    SheetChoices:
      type: object
      properties:
        roles:
          type: object
          additionalProperties:
            type: string
          description: By a column's `index`. Give only changes.
        merges:
          type: object
          additionalProperties:
            type: string
          description: From a spelling to the name it stands for.
        new_people:
          type: array
          items:
            type: string
          description: Names among `resolved` that are someone new.
        corrections:
          type: object
          additionalProperties:
            enum:
            - correct
            - keep
            - add
            type: string
            description: |-
              * `correct` - correct
              * `keep` - keep
              * `add` - add
          description: By a correction's `game`, or `*` for all of them.
        high_score_wins:
          type: boolean
          description: Left out, as the mode says. A mode that has no scores yet takes
            it over.
        skip_bad_rows:
          type: boolean
        has_header:
          type: boolean
        worksheet:
          type: string
        players_in:
          type: string
          description: Columns' letters, as in `B,C`.
        result_in:
          type: string
          description: Columns' letters.
        kept_by:
          type: string
          description: Whose diary the sheet is.
        winning_score:
          type: number
        layout:
          $ref: '#/components/schemas/LayoutEnum'
        date_order:
          $ref: '#/components/schemas/DateOrderEnum'
        decimal_mark:
          $ref: '#/components/schemas/DecimalMarkEnum'
        winner:
          $ref: '#/components/schemas/WinnerEnum'
        sides:
          $ref: '#/components/schemas/SidesEnum'
        team_cells:
          $ref: '#/components/schemas/TeamCellsEnum'
        numbers:
          $ref: '#/components/schemas/NumbersEnum'
        row_order:
          $ref: '#/components/schemas/RowOrderEnum'
        unused_results:
          $ref: '#/components/schemas/UnusedResultsEnum'
        lone_score:
          $ref: '#/components/schemas/LoneScoreEnum'
        unreadable:
          $ref: '#/components/schemas/UnreadableEnum'
        fixed_score:
          $ref: '#/components/schemas/FixedScoreEnum'
        odd_names:
          $ref: '#/components/schemas/OddNamesEnum'
        same_winner:
          $ref: '#/components/schemas/SameWinnerEnum'
        repeats:
          $ref: '#/components/schemas/RepeatsEnum'
        doubtful_rows:
          $ref: '#/components/schemas/DoubtfulRowsEnum'
    SheetChoicesRequest:
      type: object
      properties:
        roles:
          type: object
          additionalProperties:
            type: string
            minLength: 1
          description: By a column's `index`. Give only changes.
        merges:
          type: object
          additionalProperties:
            type: string
            minLength: 1
          description: From a spelling to the name it stands for.
        new_people:
          type: array
          items:
            type: string
            minLength: 1
          description: Names among `resolved` that are someone new.
        corrections:
          type: object
          additionalProperties:
            enum:
            - correct
            - keep
            - add
            type: string
            description: |-
              * `correct` - correct
              * `keep` - keep
              * `add` - add
          description: By a correction's `game`, or `*` for all of them.
        high_score_wins:
          type: boolean
          description: Left out, as the mode says. A mode that has no scores yet takes
            it over.
        skip_bad_rows:
          type: boolean
        has_header:
          type: boolean
        worksheet:
          type: string
          minLength: 1
        players_in:
          type: string
          minLength: 1
          description: Columns' letters, as in `B,C`.
        result_in:
          type: string
          minLength: 1
          description: Columns' letters.
        kept_by:
          type: string
          minLength: 1
          description: Whose diary the sheet is.
        winning_score:
          type: number
        layout:
          $ref: '#/components/schemas/LayoutEnum'
        date_order:
          $ref: '#/components/schemas/DateOrderEnum'
        decimal_mark:
          $ref: '#/components/schemas/DecimalMarkEnum'
        winner:
          $ref: '#/components/schemas/WinnerEnum'
        sides:
          $ref: '#/components/schemas/SidesEnum'
        team_cells:
          $ref: '#/components/schemas/TeamCellsEnum'
        numbers:
          $ref: '#/components/schemas/NumbersEnum'
        row_order:
          $ref: '#/components/schemas/RowOrderEnum'
        unused_results:
          $ref: '#/components/schemas/UnusedResultsEnum'
        lone_score:
          $ref: '#/components/schemas/LoneScoreEnum'
        unreadable:
          $ref: '#/components/schemas/UnreadableEnum'
        fixed_score:
          $ref: '#/components/schemas/FixedScoreEnum'
        odd_names:
          $ref: '#/components/schemas/OddNamesEnum'
        same_winner:
          $ref: '#/components/schemas/SameWinnerEnum'
        repeats:
          $ref: '#/components/schemas/RepeatsEnum'
        doubtful_rows:
          $ref: '#/components/schemas/DoubtfulRowsEnum'
    SheetColumn:
      type: object
      properties:
        index:
          type: integer
        letter:
          type: string
        heading:
          type: string
        role:
          type: string
        examples:
          type: array
          items:
            type: string
      required:
      - examples
      - heading
      - index
      - letter
      - role
    SheetCorrection:
      type: object
      properties:
        game:
          type: integer
        line:
          type: integer
        summary:
          type: string
          description: The game as it is now.
        changes:
          type: array
          items:
            $ref: '#/components/schemas/SheetChange'
        likelihood:
          type: string
          description: 'That the row is this game: `sure`, `doubtful` or `unlikely`.'
        conflict:
          type: string
          description: '`edited` if it would overwrite an edit made here, `older`
            if an earlier correction.'
        answer:
          type: string
          nullable: true
          description: '`correct`, `keep` or `add`; null until it is given.'
      required:
      - answer
      - changes
      - conflict
      - game
      - likelihood
      - line
      - summary
    SheetGame:
      type: object
      properties:
        played_at:
          type: string
          nullable: true
        teams:
          type: array
          items:
            $ref: '#/components/schemas/SheetTeam'
        line:
          type: integer
          default: 0
        map:
          type: string
          default: ''
        notes:
          type: string
          default: ''
        rated:
          type: boolean
          default: true
        forfeit:
          type: boolean
          default: false
      required:
      - played_at
      - teams
    SheetQuestion:
      type: object
      properties:
        choice:
          type: string
          description: The choice that answers it.
        text:
          type: string
        answers:
          type: array
          items:
            $ref: '#/components/schemas/Labelled'
          description: Empty where it takes columns' letters.
      required:
      - answers
      - choice
      - text
    SheetTeam:
      type: object
      properties:
        players:
          type: array
          items:
            type: string
        rank:
          type: integer
        score:
          type: number
          nullable: true
        sets:
          type: array
          items:
            type: integer
        stats:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: number
      required:
      - players
      - rank
      - score
    SidesEnum:
      enum:
      - teams
      - alone
      type: string
      description: |-
        * `teams` - teams
        * `alone` - alone
    SignUp:
      type: object
      properties:
        name:
          type: string
        status:
          type: string
          description: '`in`, `waiting` or `out`.'
        guest_of:
          type: string
          nullable: true
        paid:
          type: boolean
          nullable: true
          readOnly: true
          description: Null unless an organizer asks, or they themselves.
        no_show:
          type: boolean
          nullable: true
          readOnly: true
          description: Null in the same way.
      required:
      - guest_of
      - name
      - no_show
      - paid
      - status
    SignUpList:
      type: object
      properties:
        answers:
          type: array
          items:
            $ref: '#/components/schemas/SignUp'
          description: In the order in which they came.
        text:
          type: string
          readOnly: true
          description: To paste in a chat.
      required:
      - answers
      - text
    SignUpRecord:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        places:
          type: integer
          description: The nights so far at which they had a place.
        no_shows:
          type: integer
        paid:
          type: integer
        unpaid:
          type: integer
          description: Of the nights for which anybody has paid.
      required:
      - id
      - name
      - no_shows
      - paid
      - places
      - unpaid
    Simulation:
      type: object
      properties:
        sentences:
          type: array
          items:
            type: string
        whole_season:
          $ref: '#/components/schemas/ReportUnfairness'
        second_half:
          $ref: '#/components/schemas/ReportUnfairness'
        settled_after:
          type: integer
          nullable: true
        stages:
          type: array
          items:
            $ref: '#/components/schemas/ReportStage'
        newcomers:
          type: array
          items:
            $ref: '#/components/schemas/ReportNewcomerGame'
        system:
          type: string
        scenario:
          $ref: '#/components/schemas/ReportScenario'
        up_to_date:
          type: boolean
      required:
      - newcomers
      - scenario
      - second_half
      - sentences
      - settled_after
      - stages
      - system
      - up_to_date
      - whole_season
    StatProfile:
      type: object
      description: Whatever is unknown is absent, never zero.
      properties:
        sbipr:
          type: number
          format: double
          nullable: true
        grade:
          type: string
          description: From A down to G.
        parts:
          type: object
          additionalProperties:
            type: number
          description: From 0 to 100. Counter-Strike's are op, bp and whr.
        features:
          type: object
          additionalProperties:
            type: number
          description: In their own units. Counter-Strike's include kda, adr and wr.
        totals:
          type: object
          additionalProperties:
            type: number
          description: Over the player's latest games.
        stats_used:
          type: array
          items:
            type: string
          description: The stats that counted.
        stats_missing:
          type: array
          items:
            type: string
          description: The recipe's stats that could not.
        left_out:
          type: array
          items:
            type: string
          description: The reason for each line left out as impossible.
      required:
      - features
      - grade
      - left_out
      - parts
      - sbipr
      - stats_missing
      - stats_used
      - totals
    StatsFileRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
      required:
      - file
    StatsJob:
      type: object
      description: A subclass adds `result`, which is null until the first job has
        finished.
      properties:
        up_to_date:
          type: boolean
          description: 'False while a newer result is being made: ask again.'
        progress:
          type: number
          format: double
          description: From 0 to 1.
        result:
          allOf:
          - $ref: '#/components/schemas/StatsReport'
          nullable: true
      required:
      - progress
      - result
      - up_to_date
    StatsReport:
      type: object
      properties:
        lines_read:
          type: integer
        lines_left_out:
          type: integer
        left_out:
          type: array
          items:
            $ref: '#/components/schemas/LineLeftOut'
          description: The latest 100.
        stats_used:
          type: array
          items:
            type: string
          description: The stats that counted for anyone.
        stats_missing:
          type: array
          items:
            type: string
          description: The recipe's stats that counted for nobody.
        grades:
          type: array
          items:
            $ref: '#/components/schemas/GradeCount'
        accuracy:
          allOf:
          - $ref: '#/components/schemas/GradeAccuracy'
          nullable: true
        why_no_accuracy:
          type: string
      required:
      - accuracy
      - grades
      - left_out
      - lines_left_out
      - lines_read
      - stats_missing
      - stats_used
      - why_no_accuracy
    StayingTeam:
      type: object
      properties:
        number:
          type: integer
        name:
          type: string
        players:
          type: array
          items:
            type: string
        court:
          type: string
          description: Empty while it waits.
        is_next:
          type: boolean
      required:
      - court
      - is_next
      - name
      - number
      - players
    SubstituteCallRequest:
      type: object
      description: '`player` is the one who leaves.'
      properties:
        player:
          type: string
          minLength: 1
          description: Left out, the player of `On-Behalf-Of`. An organizer may name
            anyone.
        lobby:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          description: Left out, the one that they are playing in.
    TableRow:
      type: object
      description: Describes `TableRow.as_data`.
      properties:
        place:
          type: integer
          nullable: true
          description: Equal rows share one. Null with too few games.
        id:
          type: integer
        name:
          type: string
        played:
          type: integer
        won:
          type: integer
        drawn:
          type: integer
        lost:
          type: integer
        points:
          type: number
          format: double
        points_per_game:
          type: number
          format: double
        scored:
          type: number
          format: double
        conceded:
          type: number
          format: double
          description: Among many teams, the score of the best placed other one.
        set_difference:
          type: integer
          description: 'Within the sets: 6–4, 3–6 gives −1.'
        stats:
          type: object
          additionalProperties:
            type: number
            format: double
          description: Each stat's total.
        form:
          type: array
          items:
            type: string
          description: The latest five results, oldest first.
        moved:
          type: integer
          nullable: true
          description: Places gained on the latest day of play.
        rating:
          type: number
          format: double
          nullable: true
      required:
      - conceded
      - drawn
      - form
      - id
      - lost
      - moved
      - name
      - place
      - played
      - points
      - points_per_game
      - rating
      - scored
      - set_difference
      - stats
      - won
    TableRules:
      type: object
      properties:
        mode:
          type: string
          nullable: true
          description: Left out, the league's default mode.
        rank_by:
          $ref: '#/components/schemas/RankByEnum'
        tie_breaks:
          type: array
          items:
            $ref: '#/components/schemas/TieBreaksEnum'
          maxItems: 7
        min_games:
          type: integer
          maximum: 1000
          minimum: 1
        win_points:
          type: number
        draw_points:
          type: number
        loss_points:
          type: number
        place_points:
          type: array
          items:
            type: number
          description: For three or more teams, from first place on.
          maxItems: 128
        counts_unrated:
          type: boolean
      required:
      - counts_unrated
      - draw_points
      - loss_points
      - min_games
      - place_points
      - rank_by
      - tie_breaks
      - win_points
    Tablet:
      type: object
      properties:
        id:
          type: integer
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - id
    TeamCellsEnum:
      enum:
      - split
      - whole
      type: string
      description: |-
        * `split` - split
        * `whole` - whole
    TeamColoursEnum:
      enum:
      - blue
      - orange
      - green
      - purple
      - red
      - yellow
      - pink
      - black
      - white
      type: string
      description: |-
        * `blue` - Blue
        * `orange` - Orange
        * `green` - Green
        * `purple` - Purple
        * `red` - Red
        * `yellow` - Yellow
        * `pink` - Pink
        * `black` - Black
        * `white` - White
    TeamEntryRequest:
      type: object
      properties:
        players:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 256
        rank:
          type: integer
          nullable: true
          description: 1 wins; equal ranks draw.
        score:
          type: number
          nullable: true
        sets:
          type: array
          items:
            type: integer
          nullable: true
          description: What the team scored in each set. Its score is then the sets
            that it won.
          maxItems: 15
        stats:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: number
              nullable: true
          description: By player, then by stat. Leave out what is unknown.
      required:
      - players
    TeamMoveRequest:
      type: object
      properties:
        player:
          type: string
          minLength: 1
        team:
          type: integer
          description: From 1.
      required:
      - player
      - team
    TeamsByEnum:
      enum:
      - balancer
      - draft
      type: string
      description: |-
        * `balancer` - The balancer
        * `draft` - Captains, picking in turn
    Ticket:
      type: object
      properties:
        queue:
          type: integer
        queue_name:
          type: string
        player:
          $ref: '#/components/schemas/PlayerBrief'
        party:
          type: string
          description: The same for those who joined together.
        joined_at:
          type: string
          format: date-time
        expires_at:
          type: string
          format: date-time
        keeps_place:
          type: boolean
        rejoins:
          type: boolean
        reason:
          allOf:
          - $ref: '#/components/schemas/Reason'
          description: Why there is no game yet.
      required:
      - expires_at
      - joined_at
      - keeps_place
      - party
      - player
      - queue
      - queue_name
      - reason
      - rejoins
    Tie:
      type: object
      properties:
        number:
          type: integer
        name:
          type: string
          description: Such as “Semi-final”.
        stage:
          type: string
          description: '`group`, `knockout` or `third_place`.'
        round:
          type: integer
          description: From 1 in its stage.
        group:
          type: integer
          description: From 1, or 0 outside the groups.
        best_of:
          type: integer
        day:
          type: string
          format: date
          nullable: true
        seeds:
          type: array
          items:
            type: integer
            nullable: true
          description: In the order of its lobbies' teams. Null until known, and 0
            if nobody came through.
        entrants:
          type: array
          items:
            type: array
            items:
              type: string
          readOnly: true
          description: Each side's players, or none.
        wins:
          type: array
          items:
            type: integer
        winner:
          type: array
          items:
            type: string
          nullable: true
          description: Null while it is open, and if neither won.
        decided_by:
          type: string
          nullable: true
          description: '`games`, `draw`, `walkover` or `decision`.'
        lobby:
          type: integer
          nullable: true
          description: The game to play, or else the last. Null until there is one.
        lobbies:
          type: array
          items:
            type: integer
          readOnly: true
      required:
      - best_of
      - day
      - decided_by
      - entrants
      - group
      - lobbies
      - lobby
      - name
      - number
      - round
      - seeds
      - stage
      - winner
      - wins
    TieBreaksEnum:
      enum:
      - difference
      - set_difference
      - scored
      - won
      - points
      - points_per_game
      - rating
      type: string
      description: |-
        * `difference` - Score difference
        * `set_difference` - Difference within the sets
        * `scored` - Points scored
        * `won` - Games won
        * `points` - Points
        * `points_per_game` - Points a game
        * `rating` - Rating
    TieMoveRequest:
      type: object
      properties:
        tie:
          type: integer
          description: Its number.
        day:
          type: string
          format: date
          description: Left out, it can be played now.
      required:
      - tie
    Tier:
      type: object
      properties:
        name:
          type: string
        floor:
          type: number
          nullable: true
          description: The rating that reaches it. The lowest needs none.
        players:
          type: integer
          readOnly: true
          description: How many are in it.
      required:
      - name
      - players
    TierRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        floor:
          type: number
          nullable: true
          description: The rating that reaches it. The lowest needs none.
      required:
      - name
    Tiers:
      type: object
      properties:
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/Tier'
          description: Highest first.
        margin:
          type: number
          description: A tier is lost only this far below its floor.
      required:
      - margin
      - tiers
    TiersEntryRequest:
      type: object
      properties:
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/TierRequest'
          maxItems: 20
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
      required:
      - tiers
    UnreadableEnum:
      enum:
      - ignore
      type: string
      description: '* `ignore` - ignore'
    UnusedResultsEnum:
      enum:
      - use
      - loser
      - ignore
      type: string
      description: |-
        * `use` - use
        * `loser` - loser
        * `ignore` - ignore
    Upload:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        holds:
          $ref: '#/components/schemas/HoldsEnum'
        mode:
          type: string
        status:
          type: string
          description: '`ready`, `not_ready` or `imported`. While it is `reading`
            or `storing`, ask again.'
        progress:
          type: number
          format: double
          nullable: true
        error:
          type: string
          default: ''
          description: Why the last step failed.
        choices:
          $ref: '#/components/schemas/SheetChoices'
        preview:
          allOf:
          - $ref: '#/components/schemas/Preview'
          nullable: true
        report:
          allOf:
          - $ref: '#/components/schemas/ImportReport'
          nullable: true
      required:
      - choices
      - holds
      - id
      - mode
      - name
      - preview
      - progress
      - report
      - status
    UploadConfirmationRequest:
      type: object
      properties:
        seen:
          type: string
          minLength: 1
          description: The preview's. With it, a preview that has changed since is
            not imported.
    UploadEntryRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
          description: Send this as multipart, or else `text`.
        text:
          type: string
          minLength: 1
        name:
          type: string
          minLength: 1
          maxLength: 200
        holds:
          allOf:
          - $ref: '#/components/schemas/HoldsEnum'
          default: games
          description: |-
            An archive is recognised whatever this says.

            * `games` - games
            * `roster` - roster
            * `archive` - archive
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
    Vote:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/PlayerBrief'
        agrees:
          type: boolean
        claim:
          allOf:
          - $ref: '#/components/schemas/Claim'
          nullable: true
          readOnly: true
          description: What they say happened instead.
        reason:
          type: string
      required:
      - agrees
      - claim
      - player
      - reason
    WebhookRequest:
      type: object
      properties:
        address:
          type: string
          minLength: 1
          description: As Discord copies it. It may name a thread.
      required:
      - address
    WinnerEnum:
      enum:
      - first
      - last
      type: string
      description: |-
        * `first` - first
        * `last` - last
    Wish:
      type: object
      properties:
        id:
          type: integer
        kind:
          type: string
        players:
          type: array
          items:
            type: string
        must:
          type: boolean
        night:
          type: integer
          nullable: true
          description: Null for a standing wish.
        team:
          type: integer
          nullable: true
        quotas:
          type: object
          additionalProperties:
            type: integer
          readOnly: true
        anyone_fills:
          type: boolean
      required:
      - anyone_fills
      - id
      - kind
      - must
      - night
      - players
      - quotas
      - team
    WishEntryRequest:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/KindEnum'
        players:
          type: array
          items:
            type: string
            minLength: 1
          description: Each a name, an alias, `id:12`, `discord:123` or `steam:123`.
          maxItems: 256
        must:
          type: boolean
          default: false
        tonight:
          type: boolean
          default: false
          description: For tonight's gathering only.
        team:
          type: integer
          description: For a pin, from 1.
        quotas:
          type: object
          additionalProperties:
            type: integer
          description: 'For roles: how many of each a team needs.'
        anyone_fills:
          type: boolean
          default: false
          description: 'For roles: players who have named none of them will play any.'
        mode:
          type: string
          nullable: true
          minLength: 1
          description: Left out, the league's default mode.
      required:
      - kind
    WithdrawalRequest:
      type: object
      properties:
        seed:
          type: integer
        withdrawn:
          type: boolean
          default: true
          description: False puts them back.
      required:
      - seed
  securitySchemes:
    key:
      type: http
      scheme: bearer
