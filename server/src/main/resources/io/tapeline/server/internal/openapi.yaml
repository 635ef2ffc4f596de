openapi: 3.1.0
info:
  title: Tapeline query API
  version: "1"
  description: |
    Bars, indicators and VWAPs from the market store that `tapeline daily` publishes.
    One version of the store answers the whole of a request.
    Numbers are decimals with all their digits and no exponent; read them as decimals to keep them exact.
    Dates and times are on the exchange's clock. An empty parameter counts as absent, and an unknown one is refused.
paths:
  /api/instruments:
    get:
      operationId: searchInstruments
      summary: Search the catalogue
      parameters:
        - name: q
          in: query
          description: Text that the name holds, in any case. Equal names come first, then those that begin with it.
          schema: {type: string}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/fields"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/version"
      responses:
        "200":
          description: The matching instruments.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            X-Store-Version: {$ref: "#/components/headers/Version"}
            X-Total-Count:
              description: The number of matches, those past the limit included.
              schema: {type: integer}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Instruments"}
            text/csv:
              schema: {type: string}
        "304": {$ref: "#/components/responses/Unchanged"}
        "400": {$ref: "#/components/responses/Refused"}
        "404": {$ref: "#/components/responses/NotFound"}
        "421": {$ref: "#/components/responses/OtherNode"}
  /api/instruments/{id}/bars:
    get:
      operationId: getBars
      summary: Bars of any size from a minute to a day, with indicators
      description: |
        The rows of `tapeline bars` over the instrument's whole history, for the bars that start in the range.
        A request may cover 50,000 bars, and 366 trading days of bars shorter than a day.
      parameters:
        - name: id
          in: path
          required: true
          description: The ISIN or ticker.
          schema: {type: string}
        - name: from
          in: query
          description: A date, or a minute such as `2010-01-04T10:00`. By default, the first day that has bars of this size.
          schema: {type: string}
          example: "2010-01-04"
        - name: to
          in: query
          description: A date, which is included, or a minute, which is not. By default, the last day.
          schema: {type: string}
          example: "2010-01-05"
        - name: bar
          in: query
          description: A whole number of minutes, from `1m` to `1d`.
          schema: {type: string, default: 1d}
          example: 5m
        - name: indicator
          in: query
          description: Any of `sma:N`, `ema:N`, `rsi:N`, `vwma:N` and `bollinger:N:K`, where N counts bars.
          explode: false
          schema: {type: array, maxItems: 12, items: {type: string}}
          example: ["sma:20", "bollinger:20:2"]
        - name: cross
          in: query
          description: Two lines, each an indicator or `close`. Adds the column `signal`.
          explode: false
          schema: {type: array, minItems: 2, maxItems: 2, items: {type: string}}
          example: ["sma:20", "sma:200"]
        - name: warmup
          in: query
          description: |
            Where history begins for indicators on bars shorter than a day. With `all`, on the first published day, and a
            value that minute bars no longer kept could change is withheld. With `kept`, on the first day that has minute bars.
          schema: {type: string, enum: [all, kept], default: all}
        - $ref: "#/components/parameters/decimals"
        - $ref: "#/components/parameters/fields"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/version"
      responses:
        "200":
          description: The bars, oldest first. A period with no trade has none.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            X-Store-Version: {$ref: "#/components/headers/Version"}
            X-Withheld:
              description: The columns in which values are withheld, if there are any.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Bars"}
            text/csv:
              schema: {type: string}
        "304": {$ref: "#/components/responses/Unchanged"}
        "400": {$ref: "#/components/responses/Refused"}
        "404": {$ref: "#/components/responses/NotFound"}
        "410": {$ref: "#/components/responses/MinutesGone"}
        "421": {$ref: "#/components/responses/OtherNode"}
  /api/vwap:
    get:
      operationId: getVwaps
      summary: A day's VWAP between two minutes, or at its published cut-offs
      parameters:
        - name: instrument
          in: query
          required: true
          description: A name that holds a comma goes in a parameter of its own.
          explode: false
          schema: {type: array, minItems: 1, maxItems: 1000, items: {type: string}}
        - name: date
          in: query
          required: true
          schema: {type: string, format: date}
        - name: from
          in: query
          description: The first minute, with an offset if the clocks show it twice. With only `to`, the day's start.
          schema: {type: string}
          example: "10:00"
        - name: to
          in: query
          description: The minute after the last, up to `24:00`. With only `from`, the day's end.
          schema: {type: string}
          example: "11:30"
        - $ref: "#/components/parameters/decimals"
        - $ref: "#/components/parameters/fields"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/version"
      responses:
        "200": {$ref: "#/components/responses/Vwaps"}
        "304": {$ref: "#/components/responses/Unchanged"}
        "400": {$ref: "#/components/responses/Refused"}
        "404": {$ref: "#/components/responses/NotFound"}
        "410": {$ref: "#/components/responses/MinutesGone"}
        "421": {$ref: "#/components/responses/OtherNode"}
    post:
      operationId: postVwaps
      summary: The same, for more names than fit in the 32 KiB of a request's head
      requestBody:
        description: The parameters of the GET, in up to 1 MiB.
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [instrument, date]
              additionalProperties: {type: string}
              properties:
                instrument: {type: array, items: {type: string}}
                date: {type: string, format: date}
      responses:
        "200": {$ref: "#/components/responses/Vwaps"}
        "400": {$ref: "#/components/responses/Refused"}
        "404": {$ref: "#/components/responses/NotFound"}
        "410": {$ref: "#/components/responses/MinutesGone"}
        "413": {$ref: "#/components/responses/Refused"}
        "415": {$ref: "#/components/responses/Refused"}
        "421": {$ref: "#/components/responses/OtherNode"}
  /api/versions:
    get:
      operationId: listVersions
      summary: The manifests, newest first
      description: With `version`, the list begins at that one.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/fields"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/version"
      responses:
        "200":
          description: The manifests. In CSV, a list or an object is a cell of JSON.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            X-Store-Version: {$ref: "#/components/headers/Version"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Versions"}
            text/csv:
              schema: {type: string}
        "304": {$ref: "#/components/responses/Unchanged"}
        "400": {$ref: "#/components/responses/Refused"}
        "404": {$ref: "#/components/responses/NotFound"}
        "421": {$ref: "#/components/responses/OtherNode"}
components:
  parameters:
    decimals:
      name: decimals
      in: query
      description: The places to which quotients and indicators are rounded. By default, as the version was published.
      schema: {type: integer, minimum: 0, maximum: 24}
    fields:
      name: fields
      in: query
      description: The columns to give, in order. By default, all but `day_vwap`.
      explode: false
      schema: {type: array, items: {type: string}}
    format:
      name: format
      in: query
      description: By default JSON, unless the Accept header prefers `text/csv`.
      schema: {type: string, enum: [json, csv]}
    limit:
      name: limit
      in: query
      description: The most rows to give.
      schema: {type: integer, minimum: 1, maximum: 100000, default: 100}
    version:
      name: version
      in: query
      description: A version that is still kept. By default, the one being served.
      schema: {type: integer, format: int64}
  headers:
    ETag:
      description: Send it as If-None-Match to get 304 while the answer is the same.
      schema: {type: string}
    Version:
      description: The version that answered.
      schema: {type: integer, format: int64}
  responses:
    Vwaps:
      description: |
        With `from` or `to`, one row for each instrument, over `[from, to)`. With neither, the rows of `tapeline vwap`:
        one for each cut-off from the instrument's first volume on, the cut-off's own instant included.
      headers:
        ETag: {$ref: "#/components/headers/ETag"}
        X-Store-Version: {$ref: "#/components/headers/Version"}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Vwaps"}
        text/csv:
          schema: {type: string}
    Unchanged:
      description: The answer still has the ETag that If-None-Match gave.
    Refused:
      description: A parameter is wrong, or the request is past a limit.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NotFound:
      description: There is no such instrument, day or version, or nothing is published yet.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    MinutesGone:
      description: The answer needs a day whose minute bars are no longer kept.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    OtherNode:
      description: This node of a cluster holds no copy of a key that the answer needs.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
  schemas:
    Problem:
      type: object
      additionalProperties: false
      required: [title, status, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: "What happened, and what to do."}
        parameter: {type: string, description: The parameter at fault.}
    Instruments:
      type: object
      additionalProperties: false
      required: [version, fetched, zone, cutoffs, minutesFrom, total, instruments]
      properties:
        version: {type: integer, format: int64}
        fetched: {type: string, format: date-time, description: When this server took the version in.}
        zone: {type: string, description: The exchange's zone.}
        cutoffs: {type: array, items: {type: string}, description: The times of day of the published VWAPs.}
        minutesFrom: {type: [string, "null"], format: date, description: The first day that has minute bars.}
        total: {type: integer, description: "The number of matches, those past the limit included."}
        instruments:
          type: array
          items:
            type: object
            additionalProperties: false
            properties:
              instrument: {type: string}
              first: {type: string, format: date}
              last: {type: string, format: date}
              days: {type: integer, description: The number of days on which it traded.}
    Bars:
      type: object
      additionalProperties: false
      required: [version, instrument, zone, bar, warmup, withheld, bars]
      properties:
        version: {type: integer, format: int64}
        instrument: {type: string}
        zone: {type: string}
        bar: {type: string}
        warmup: {type: string, enum: [all, kept]}
        withheld:
          type: array
          description: The columns with values that cannot be shown to equal those of `tapeline bars`.
          items:
            type: object
            additionalProperties: false
            required: [column, bars, through, reason]
            properties:
              column: {type: string}
              bars: {type: integer, description: How many bars lack the value.}
              through: {type: string, format: date-time, description: The last of them.}
              reason: {type: string}
        bars:
          type: array
          items: {$ref: "#/components/schemas/Bar"}
    Bar:
      type: object
      additionalProperties: false
      properties:
        instrument: {type: string}
        time: {type: string, format: date-time, description: The bar's start.}
        open: {type: number}
        high: {type: number}
        low: {type: number}
        close: {type: number}
        volume: {type: number}
        notional: {type: number, description: The sum of price times volume.}
        vwap: {type: [number, "null"], description: Null with no volume.}
        count: {type: [integer, "null"], description: The number of trades. Null if the input was bars that lack it.}
        day_vwap: {type: [number, "null"], description: The VWAP from the day's start to the bar's end.}
        signal: {type: [string, "null"], enum: [buy, sell, unknown, null], description: A withheld one is `unknown`.}
      patternProperties:
        "^((sma|ema|rsi|vwma)_[0-9]+|bollinger_[0-9]+_(upper|lower))$":
          type: [number, "null"]
          description: Null until there are enough bars, and where it is withheld.
    Vwaps:
      type: object
      additionalProperties: false
      required: [version, zone, date, vwaps]
      properties:
        version: {type: integer, format: int64}
        zone: {type: string}
        date: {type: string, format: date}
        vwaps:
          type: array
          items:
            type: object
            additionalProperties: false
            properties:
              instrument: {type: string}
              time: {type: string, format: date-time, description: The cut-off.}
              from: {type: string, format: date-time}
              to: {type: string, format: date-time}
              vwap: {type: [number, "null"], description: Null with no volume.}
              volume: {type: number}
              notional: {type: number}
              count: {type: [integer, "null"]}
    Versions:
      type: object
      additionalProperties: false
      required: [version, versions]
      properties:
        version: {type: integer, format: int64}
        versions:
          type: array
          items: {$ref: "#/components/schemas/Manifest"}
    Manifest:
      type: object
      additionalProperties: false
      properties:
        version: {type: integer, format: int64}
        state:
          type: string
          enum: [served, kept, pruned, withdrawn]
          description: A served or kept version can be read. A withdrawn one was rolled back.
        published: {type: [string, "null"], format: date-time}
        previous: {type: [integer, "null"], format: int64, description: The version that it replaced.}
        days: {type: integer}
        instruments: {type: integer}
        added: {$ref: "#/components/schemas/Dates"}
        restated: {$ref: "#/components/schemas/Dates"}
        removed: {$ref: "#/components/schemas/Dates"}
        overridden: {$ref: "#/components/schemas/Dates"}
        lines: {$ref: "#/components/schemas/Lines"}
        settings: {type: object, additionalProperties: {type: string}}
        files:
          type: array
          description: The files behind the days that were added or restated.
          items:
            type: object
            additionalProperties: false
            required: [path, size, sha256, lines]
            properties:
              path: {type: string}
              size: {type: integer, format: int64}
              sha256: {type: string}
              lines: {$ref: "#/components/schemas/Lines"}
        remarks: {type: array, items: {type: string}}
    Dates:
      type: array
      items: {type: string, format: date}
    Lines:
      type: object
      additionalProperties: false
      required: [read, used, skipped, cancelled, rejected]
      properties:
        read: {type: integer, format: int64}
        used: {type: integer, format: int64}
        skipped: {type: integer, format: int64}
        cancelled: {type: integer, format: int64}
        rejected: {type: integer, format: int64}
