export interface WantedCall {
  tool: string;
  /** Each pattern is tested on that input. The key `did` tests the call's summary, which names the file that it resolved to. */
  input: Record<string, RegExp>;
}

export interface Case {
  request: string;
  /** Talk wants no call, and a task of two steps wants two, in any order. */
  calls: WantedCall[];
}

export const wants = (tool: string, input: WantedCall['input'] = {}): WantedCall => ({
  tool,
  input,
});

export const one = (request: string, tool: string, input?: WantedCall['input']): Case => ({
  request,
  calls: [wants(tool, input)],
});

export const two = (request: string, ...calls: [WantedCall, WantedCall]): Case => ({
  request,
  calls,
});

export const talk = (request: string): Case => ({ request, calls: [] });

/** Every request is made in a home folder with these files. */
export const FILES = {
  'Desktop/old draft.txt': 'Dear all, this is a draft.',
  'Desktop/shopping.txt': 'milk\neggs\ntea\n',
  'Desktop/wifi-notes.txt': 'The router is in the hall.',
  'Documents/report.md': '# Quarterly report\nSales rose.',
  'Documents/tax return 2025.txt': 'Refund due.',
  'Documents/bills/gas-bill-march.txt': 'Gas: 64 euros, due on 12 April.',
  'Documents/Lease_Agreement.txt': 'The rent is 900 a month.',
  'Documents/recipes/pancakes.md': 'Flour, milk, eggs.',
  'Downloads/setup.log': 'ok',
  'Downloads/invoice.txt': 'Plumber, 80 euros.',
  'Downloads/boarding_pass.txt': 'Seat 14C, gate B7.',
  'Music/demo.mp3': '',
  'Pictures/cat.jpg': '',
};
