"""A Wyoming server on the protocol's own package: Flite speaks, and `jarvis transcribe` hears."""

import asyncio
import subprocess
import sys
import wave

from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStop, wav_to_chunks
from wyoming.error import Error
from wyoming.server import AsyncEventHandler
from wyoming.tts import Synthesize


class Handler(AsyncEventHandler):
    chunks = ()

    async def handle_event(self, event):
        if Transcribe.is_type(event.type):
            print("language", Transcribe.from_event(event).language, flush=True)
        elif AudioChunk.is_type(event.type):
            self.chunks += (AudioChunk.from_event(event),)
        elif AudioStop.is_type(event.type):
            await self.hear()
        elif Synthesize.is_type(event.type):
            await self.speak(Synthesize.from_event(event))
        return True

    async def hear(self):
        first = self.chunks[0]
        with wave.open("heard.wav", "wb") as file:
            file.setparams((first.channels, first.width, first.rate, 0, "NONE", ""))
            file.writeframes(b"".join(chunk.audio for chunk in self.chunks))
        text = subprocess.check_output([sys.argv[1], "transcribe", "heard.wav"], text=True)
        await self.write_event(Transcript(text=text).event())

    async def speak(self, request):
        if request.voice.name != "slt":
            await self.write_event(Error(text="no such voice").event())
            return
        subprocess.check_call(["flite", "-voice", "slt", "-t", request.text, "-o", "said.wav"])
        with wave.open("said.wav") as file:
            for part in wav_to_chunks(file, 1024, start_event=True, stop_event=True):
                await self.write_event(part.event())


async def main():
    server = await asyncio.start_server(lambda r, w: Handler(r, w).run(), "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


asyncio.run(main())
