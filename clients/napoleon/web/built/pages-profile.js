import{ask as ue}from"./main.js";import{saveFile as fe}from"./main.js";import{button as G,html as H,link as ye,panel as we}from"./main.js";import{toast as J}from"./main.js";import{showPage as ge}from"./main.js";import{onDevice as V}from"./main.js";import{connection as b}from"./main.js";import{clearCookie as ve,keepToken as ke}from"./main.js";import{fetchRoute as $e}from"./main.js";import{playerName as be}from"./main.js";var N=()=>ye("/privacy","What is stored, and who can see it");function Q(e,o){async function r(){J("gathering your data…"),fe(await $e("me/export","blob",o),`napoleon-${e.id}.zip`)}return we("Your data",H`<div class="actions">
      ${G("Download my data",r,{icon:"download"})}
      ${G("Delete my player",()=>Pe(e),{class:"danger"})}
    </div>`,N())}async function Pe(e){let o=H`<p>
      <strong>${be(e)}</strong> will be deleted for good, with every earlier name, and all your
      devices will be signed out. This cannot be undone.
    </p>
    <p class="quiet">
      Your games stay, as those of “Deleted player”. A club that you own passes to another member.
    </p>`;await ue("Delete your player?",o,"Delete for good",async r=>{await ve(),await b.insist("forget",{name:e.name},r).catch(t=>{if(!(t.resent&&b.refusal?.message.includes("deleted")))throw ke(b.token),t}),V.set("token",null),V.set("suggested",null),b.adopt({player:null,token:null}),b.reconnect()}),await ge(),J("your player has been deleted")}import{fullUrl as re}from"./main.js";import{ask as ae,form as Oe,openDialog as Ye}from"./main.js";import{shortDate as Be}from"./main.js";import{button as S,field as Ie,html as d,panel as Ue,svg as je,when as C}from"./main.js";import{toast as se}from"./main.js";import{showPage as ie}from"./main.js";import{connection as g}from"./main.js";import{playerName as ne,tag as Ee}from"./main.js";import{copyDeviceLink as Me}from"./main.js";import{ask as Se}from"./main.js";import{commit as K}from"./main.js";import{button as Te,html as P,when as xe}from"./main.js";import{toast as De}from"./main.js";import{showPage as X}from"./main.js";import{onDevice as x}from"./main.js";import{connection as w,openSocket as Re}from"./main.js";import{refusedWith as Z,ServerError as ee,unreachable as qe}from"./main.js";import{isMe as te}from"./main.js";import{playerName as Y}from"./main.js";import{copyDeviceLink as Ce,noteSuggested as Le}from"./main.js";var Ne=new RegExp("^(?:[0-9a-z]\\p{Pd}*){8}$","iu"),R=()=>(x.get("former")??[]).filter(({player:e})=>!te(e));function B({id:e}){let o=R().filter(({player:r})=>r.id!==e);x.set("former",o.length?o:null)}async function q(e,o){let t=(new URLSearchParams(`=${e.replace(/^.*#(token|pair)=/s,"")}`).get("")??"").replace(/[\s"'<>]/g,"").replace(/[^\w-]+$/,"");if(Ne.test(t))return O(await A("the player who made that code",c=>D(l=>K(c,()=>l("hello",{pair:t})))));if(!t.includes("."))throw new ee({code:"bad_request",message:"that is not a device link, nor a code of eight letters and digits"});let{player:n}=await D(i=>i("hello",{token:t}));if(o.throwIfAborted(),te(n))return De("you are that player already");let a=await A(P`<strong>${Y(n)}</strong>`,i=>Ae(t,i));Le(n),O(a)}async function oe({player:e,token:o}){let r=await D(t=>t("hello",{token:o})).catch(async t=>{throw Z(t,"unauthorized")&&(B(e),await X()),t});O(await A(P`<strong>${Y(r.player)}</strong>`,async()=>r))}function A(e,o){let{player:r,refusal:t}=w,n=P`<p>This device will play as ${e}.</p>
    ${xe(t?.code==="forbidden",()=>P`<p class="quiet">It will forget the banned player.</p>`)}
    ${r&&P`<p class="quiet">
          You can switch back to ${Y(r)} from your profile, until this browser erases its data.
          To be safe, keep that player's device link.
        </p>
        <div>${Te("Copy their device link",Ce,{icon:"link"})}</div>`}`;return Se("Switch player?",n,"Switch",o)}var Ae=(e,o)=>D(async r=>{let t=await r("hello",{token:e});try{return await K(o,async()=>r("hello",{pair:(await r("pair.new")).code}))}catch(n){if(Z(n,"limit","rate_limited"))return t;throw n}});function O({player:e,token:o}){let r=R();w.player&&w.token&&r.unshift({player:w.player,token:w.token});let t=r.filter(n=>n.player.id!==e.id);x.set("former",t),x.set("token",o),w.reconnect(),X()}async function D(e){let o=Re(),r=new Promise((n,a)=>o.onclose=()=>a(qe())),t=n=>Promise.race([r,new Promise(a=>o.addEventListener(n,a,{once:!0}))]);try{return await t("open"),await e(async(n,a)=>{o.send(JSON.stringify({...a,type:n,id:1}));let i=JSON.parse((await t("message")).data);if(i.type!=="ok")throw new ee(i);return i})}finally{o.close()}}var I=4,U=async e=>(await g.insist("devices.list",{},e)).devices;function j(e,o){let r=d`<input
    name="link"
    required
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
  />`,t=R();return Ue("Devices",C(e.length,()=>We(e,o)),Oe(Ie("Type a code, or paste a device link",r),"Use it here",(n,{link:a})=>q(a,n)),C(t.length,()=>d`<ul class="entries" aria-label="Earlier players on this device">
          ${t.map(Ge)}
        </ul>`))}var We=(e,o)=>d`<ul class="entries" aria-label="Your devices">
      ${e.map(({name:r,added_at:t,current:n})=>d`<li>
            <span class="what"
              ><strong>${r||"A device"}</strong
              ><small>Since ${Be(t,g.now())}</small></span
            >${C(n,()=>Ee("This one"))}
          </li>`)}
    </ul>
    <div class="actions">
      ${S("Add a device",()=>Fe(e.length,o),{icon:"plus"})}
      ${C(e.length>1,()=>S("Sign out the others",ze))}
    </div>
    <p class="quiet">
      Your device link brings you back in any browser. Keep it secret: whoever has it is you.
    </p>
    ${S("Copy device link",Me,{icon:"link"})}`;async function Fe(e,o){let{code:r,expires_at:t,link:n,qr:a}=await g.request("pair.new",{site:re("")});o.throwIfAborted();let i=(n??re("/profile")).replace(/^\w+:\/\/|#.*/g,""),c=Ye("Add a device",d`<p>
        Scan this with the other device, or open <strong class="address">${i}</strong> there and type the
        code.
      </p>
      ${_e(a)}
      <p class="pairing-code">${r}</p>
      <p class="quiet">It works once, for ten minutes. Whoever uses it plays as you.</p>`),l=s=>{c.open&&se(s),c.close()},h=setTimeout(()=>l("that code has expired"),t-g.now()),u=new AbortController;c.addEventListener("close",()=>{clearTimeout(h),u.abort()});let k=async()=>(await U(o)).length>e&&l("device added");g.on("player",()=>k().catch(()=>{}),u.signal)}function _e(e){let o=e.length+2*I,r=e.flatMap((t,n)=>[...t.matchAll(/1+/g)].map(({0:a,index:i})=>`M${i} ${n+.5}h${a.length}`));return d`<svg
    class="qr"
    role="img"
    aria-label="QR code"
    viewBox="${-I} ${-I} ${o} ${o}"
  >
    ${je`<path d=${r.join("")} />`}
  </svg>`}async function ze(){let e=d`<p>
    Their device links stop working too. This device's own link still works, for whoever has it.
  </p>`;await ae("Sign out the others?",e,"Sign out",o=>g.insist("devices.clear",{},o)),await ie(),se("your other devices are signed out")}function Ge(e){async function o(){let r=d`<p>
      To play as ${ne(e.player)} here again, you will need a code or a device link.
    </p>`;await ae("Remove from this device?",r,"Remove",()=>B(e.player)),await ie()}return d`<li>
    <span class="what"><strong>${ne(e.player)}</strong><small>Played here before</small></span>
    ${S("Switch back",()=>oe(e))}
    ${S("Remove",o,{icon:"close",class:"icon-only"})}
  </li>`}import{form as Ve}from"./main.js";import{field as He,html as Je,panel as Qe}from"./main.js";import{toast as Ke}from"./main.js";import{showPage as Xe}from"./main.js";import{connection as Ze}from"./main.js";import{asPlayer as et}from"./main.js";function E(e){let o=Je`<input
    name="name"
    required
    autocomplete="nickname"
    dir="auto"
    value=${e?.name??""}
  />`,r=async t=>{Ze.player=t.player,await Xe(),Ke("name saved")};return Qe("Name",Ve(He("Shown in standings and races",o),"Save name",(t,{name:n})=>et("rename",{name:n},t),r))}import{challengeList as tt}from"./leaderboards.js";import{reportButton as ot}from"./pages-game.js";import{columns as rt,figures as nt,gameList as at,grid as st,heading as me,playerName as it,renderPage as ct,tag as ce}from"./main.js";import{ownRaces as lt,ownRacesPanel as mt}from"./main.js";import{onOwnRaceChange as pt}from"./main.js";import{seasonsPanels as dt}from"./leaderboards.js";import{serially as ht}from"./main.js";import{count as le,duration as ut}from"./main.js";import{button as ft,html as y,link as F,panel as T,render as yt,when as L}from"./main.js";import{complain as _}from"./main.js";import{remember as wt,setTitle as pe}from"./main.js";import{loadStyle as gt}from"./main.js";import{connection as z}from"./main.js";import{get as M,getList as vt,getVariants as kt}from"./main.js";import{isMe as W,keepCurrent as $t}from"./main.js";var v=20;async function bt({root:e,path:o,signal:r}){let t=/^#(token|pair)=/.test(location.hash)&&location.hash;t&&history.replaceState(null,"",location.pathname);let[n]=await Promise.all([kt(),gt("account")]);await z.ready();let a=o[1]??z.player?.id;a?await Pt(a,n,e,r):(pe("Profile"),ct(e,Tt(r))),t&&q(t,r).catch(_)}async function Pt(e,o,r,t){let n=`players/${encodeURIComponent(e)}`,a={resumable:v,history:v,...history.state?.shown},i=0,c=[],l=[],h=ht(async()=>{let[s,{challenges:m},$]=await Promise.all([M(`${n}?limit=${v+1}`,t),M(`players/${encodeURIComponent(e)}/challengers?limit=${v}`,t),M(`players/${encodeURIComponent(e)}/seasons`,t)]);for(let p of["resumable","history"]){let de=he=>he.id;a[p]>v&&(s[p]=await vt(n,{field:p,key:de,count:a[p]+1},t))}W(s)&&([c,l]=await Promise.all([U(t),lt(t)])),pe(s.name);let f=(p=i)=>yt(k(s,m,dt($,i=p,f)),r);f()});function u(s,m){let $=()=>{a[m]+=v,wt({shown:a}),h().catch(_)};return[at(s[m].slice(0,a[m]),o,"variant","No finished games to show."),L(s[m].length>a[m],()=>ft("Show more",$))]}function k(s,m,$){let f=W(s),p=[mt(l,o),T("Statistics",Dt(s,o)),$,L(f&&s.resumable.length,()=>T("Games to resume",u(s,"resumable"))),L(m.length,()=>T("Latest challengers",tt(m,"",o))),T("History",u(s,"history"))];return y`<div class="page">
      ${me(f?"Your profile":"Player",it(s),F(`/tv/${s.id}`,f?"Your TV channel":"Follow on TV"),xt(s))}
      ${f?St([E(s),j(c,t),Q(s,t)],p):y`<div class="stack">${p}</div>`}
      <div class="actions page-end">${ot(s)}${F("/house","House rules","button")}</div>
    </div>`}W({id:e})&&pt(()=>h().catch(_),t),await $t(e,h,t)}var St=(e,o)=>y`<div class="columns">
    <div class="aside">${e}</div>
    <div>${o}</div>
  </div>`;function Tt(e){let{refusal:o}=z,[r,t,n]=o?o.code==="forbidden"?["Banned","The host has banned this player","You can still watch. Your games are kept, and come back here if the ban is lifted."]:["Signed out","The server no longer accepts this device's token","Unless the player has been deleted, your games come back with a code from another device, a current device link, or a new token from the host. Starting a game makes you a new player."]:["Welcome","No games yet","There is no sign-up. Start any game and you are a player, with your statistics kept here."],a=[L(!o,()=>E(null)),j([],e)];return[me("Your profile",r),rt([T(t,y`<p>${n}</p>`,N())],a)]}function xt({streak:e,statistics:o}){let r=t=>Object.values(o).reduce((n,a)=>n+a[t]+a.hinted[t],0);return nt([["Played",r("played")],["Won",r("won")],["Streak",le(e.current,"day")],["Best streak",le(e.best,"day")]])}function Dt(e,o){let r=(n,{played:a,won:i,fewest_moves:c,best_ms:l},h)=>{let u=l===null?"–":ut(l),k=[a,i,c??"–",h?[u," ",F(`/challenge/${h}`,"Race")]:u];return a?[y`<tr>
            <th scope="row">${n}</th>
            ${k.map(s=>y`<td>${s}</td>`)}
          </tr>`]:[]},t=Object.entries(e.statistics).flatMap(([n,a])=>[...r(o[n].name,a,e.best_games[n]),...r([o[n].name,ce("with hints")],a.hinted)]);for(let[n,a]of Object.entries(e.shared))t.push(...r([o[n].name,ce("shared")],a));return t.length?st(["Game","Played","Won","Fewest moves","Best time"],t):y`<p class="empty">Nothing to count yet.</p>`}export{bt as show};
