import { listTools } from '../../daemon/assemble.ts';
import { isOffered } from '../../../skills/registry.ts';
import { printJson, printTable, tell, type Format } from '../output.ts';

const ACCESS = {
  read_only: 'only reads',
  writes_local: 'makes changes',
  network: 'uses the network',
  destructive: 'asks you first',
  computer_use: 'uses the screen',
};

export async function tools({ json }: Format): Promise<void> {
  const { registered, tools: added, problems } = await listTools(process.env);
  problems.forEach(tell);
  const all = [...registered.filter(isOffered), ...added];
  const rows = all.map(({ name, description, permission, timeoutMs, inputSchema }) => ({
    name,
    description,
    permission,
    timeoutMs,
    inputSchema,
  }));
  if (json) printJson(rows);
  else
    printTable(
      ['Tool', 'Access', 'What it does'],
      rows.map(({ name, permission, description }) => [
        name,
        ACCESS[permission],
        description.replace(/\n.*/s, ''),
      ]),
    );
}
