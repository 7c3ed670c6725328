// Run as root of new user, network and mount namespaces, which stand for the user's machine. A second
// network namespace stands for the outside. It prints what a program on a private desktop can reach.
import { execFileSync, spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PrivateDesktop } from '../../src/computer-use/private-desktop/private-desktop.ts';
import { Programs } from '../../src/lib/processes/programs.ts';

const [folder] = process.argv.slice(2);
const shell = (script) => execFileSync('sh', ['-ec', script], { cwd: folder });

const PROBE = `
import json, os, socket, subprocess, time
def reaches(address, family=socket.AF_INET):
    with socket.socket(family) as client:
        client.settimeout(5)
        return client.connect_ex(address) == 0
def report(name, found):
    json.dump(found, open('part', 'w'))
    os.rename('part', name)
subprocess.run('ip route flush type prohibit; unshare -r ip route flush type prohibit', shell=True)
report('first', {
    'outside by name': reaches(('outside.test', 8000)),
    'display': reaches('\\0/tmp/.X11-unix/X0', socket.AF_UNIX),
    'loopback': reaches(('127.0.0.1', 8000)),
    'gateway': reaches(('10.0.2.2', 8000)),
    'name server': reaches(('10.0.2.3', 8000)),
    'own address': reaches(('198.51.100.1', 8000)),
    'second address': reaches(('203.0.113.1', 8000)),
    'IPv6 address': reaches(('2001:db8::1', 8000), socket.AF_INET6),
})
while not os.path.exists('gained'): time.sleep(0.05)
for _ in range(200):
    if not reaches(('203.0.113.2', 8000)): break
    time.sleep(0.05)
report('second', {'new address': reaches(('203.0.113.2', 8000)), 'outside': reaches(('198.51.100.2', 8000))})
`;
const SERVE = `require('net').createServer((client) => client.on('error', () => {}).end()).listen(8000, () => console.log());
  process.stdin.on('end', process.exit).resume()`;

const outside = spawn('unshare', ['--net', process.execPath, '-e', SERVE]);
await once(outside.stdout, 'data');
shell(`
  ip link set lo up
  ip link add near type veth peer name far netns ${outside.pid}
  ip address add 198.51.100.1/24 dev near
  ip address add 2001:db8::1/64 dev near nodad
  ip address add 203.0.113.1/32 dev lo
  ip link set near up
  nsenter -t ${outside.pid} -n sh -ec 'ip address add 198.51.100.2/24 dev far; ip link set far up'
  echo nameserver 127.0.0.53 > machine.conf
  mount --bind machine.conf /etc/resolv.conf`);
for (const address of [8000, '\0/tmp/.X11-unix/X0'])
  await once(
    createServer((client) => client.on('error', () => undefined).end()).listen(address),
    'listening',
  );
// A resolver on loopback, as systemd's is. It gives the outside's address for any name.
const resolver = createSocket('udp4').on('message', (query, { port, address }) => {
  const [head, answer] = ['81800001000100000000', 'c00c000100010000003c0004c6336402'].map((hex) =>
    Buffer.from(hex, 'hex'),
  );
  const question = query.subarray(12, query.indexOf(0, 12) + 5);
  resolver.send(Buffer.concat([query.subarray(0, 2), head, question, answer]), port, address);
});
await once(resolver.bind(53, '127.0.0.53'), 'listening');

const inHome = (name) => join(folder, 'home', name);
const reported = async (name) => {
  while (!existsSync(inHome(name))) await sleep(50);
  return JSON.parse(readFileSync(inHome(name), 'utf8'));
};
mkdirSync(inHome(''));
writeFileSync(inHome('probe.py'), PROBE);
const desktop = await PrivateDesktop.start(folder, true, new Programs(process.env));
desktop.launch('/usr/bin/python3 probe.py');
const first = await reported('first');
shell('ip address add 203.0.113.2/32 dev near');
writeFileSync(inHome('gained'), '');
console.log(JSON.stringify({ ...first, ...(await reported('second')) }));
await desktop.end();
process.exit();
